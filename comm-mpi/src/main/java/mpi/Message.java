package mpi;

import io.mpit.core.error.CommException;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A message that a probe has set aside, so that no other thread can receive it. The object is null until a probe fills
 * it, and again after its receive.
 */
public final class Message {
    private CommHandle comm = MPI.COMM_WORLD;
    private io.mpit.core.@Nullable Message claimed;

    public Message() {}

    public boolean isNull() {
        return claimed == null;
    }

    /** Whether the probe was for {@link MPI#PROC_NULL}. */
    public boolean isNoProc() {
        return claimed != null && claimed.isFromNobody();
    }

    /** Waits for a message and sets it aside. */
    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        return Objects.requireNonNull(claim(source, tag, comm, true));
    }

    /** As {@link #mProbe}; null if there is no message yet. */
    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        return claim(source, tag, comm, false);
    }

    public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        io.mpit.core.Message message = take();
        try {
            return message.receive(buf, count, type.committed(), Status.FACTORY);
        } catch (CommException e) {
            throw raise(message, e);
        }
    }

    public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        io.mpit.core.Message message = take();
        try {
            return new Request(comm, message.startReceive(buf, count, type.committed()));
        } catch (CommException e) {
            throw raise(message, e);
        }
    }

    public Request imRecv(Buffer buf, int count, Datatype type) throws MPIException {
        return imRecv(Errors.required(buf), count, type);
    }

    private @Nullable Status claim(int source, int tag, CommHandle on, boolean waits) throws MPIException {
        io.mpit.core.Message found;
        try {
            found = on.core().claim(source, tag, waits);
        } catch (CommException e) {
            throw on.raise(e);
        }
        if (found == null) return null;
        comm = on;
        claimed = found;
        return found.status(Status.FACTORY);
    }

    private io.mpit.core.Message take() throws MPIException {
        Library.check();
        io.mpit.core.Message message = claimed;
        if (message == null) throw Errors.raise(MPI.ERR_REQUEST, "the message is null: probe for one first");
        claimed = null;
        return message;
    }

    /** A wrong argument leaves the message to be received. */
    private MPIException raise(io.mpit.core.Message message, CommException failure) {
        if (!message.isReceived()) claimed = message;
        return comm.raise(failure);
    }
}
