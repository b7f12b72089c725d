package mpi;

import static mpi.Errors.required;

import io.mpit.core.SendMode;
import io.mpit.core.error.CommException;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The point-to-point calls of {@link Comm}. The overloads that take a {@link Buffer} are the ones that classes compiled
 * against Open MPI link to.
 */
abstract class Messaging extends CommHandle {
    /** Returns when the buffer may be used again, which for a large message is after its receive has matched. */
    public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    /** Returns at once, within the room given to {@link MPI#attachBuffer}. */
    public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    /** Returns only after the receive has matched. */
    public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    /** For a receive that is known to be posted. It is the same as {@link #send}. */
    public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    /** Receives at most {@code count} items. A longer message is {@link MPI#ERR_TRUNCATE}. */
    public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return core().receive(buf, count, type.committed(), source, tag, Status.FACTORY);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** Sends and receives at once, so that a ring or a shift cannot deadlock. The buffers may overlap. */
    public Status sendRecv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag)
            throws MPIException {
        try {
            return core().sendReceive(
                            sendbuf,
                            sendcount,
                            sendtype.committed(),
                            dest,
                            sendtag,
                            recvbuf,
                            recvcount,
                            recvtype.committed(),
                            source,
                            recvtag,
                            Status.FACTORY);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** As {@link #sendRecv}, with one buffer for both. */
    public Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
            throws MPIException {
        return sendRecv(buf, count, type, dest, sendtag, buf, count, type, source, recvtag);
    }

    /** Waits for the message that such a receive would get, and leaves it. Among threads, use {@link Message}. */
    public Status probe(int source, int tag) throws MPIException {
        return Objects.requireNonNull(probe(source, tag, true));
    }

    /** As {@link #probe}; null if there is no message yet. */
    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        return probe(source, tag, false);
    }

    /** Starts a {@link #send}. */
    public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Request iSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return iSend(required(buf), count, type, dest, tag);
    }

    /** Starts a {@link #bSend}. */
    public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    public Request ibSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return ibSend(required(buf), count, type, dest, tag);
    }

    /** Starts a {@link #sSend}. */
    public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public Request isSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return isSend(required(buf), count, type, dest, tag);
    }

    /** Starts a {@link #rSend}. */
    public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Request irSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return irSend(required(buf), count, type, dest, tag);
    }

    /** Starts a {@link #recv}. */
    public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Request(this, core().startReceive(buf, count, type.committed(), source, tag));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    public Request iRecv(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return iRecv(required(buf), count, type, source, tag);
    }

    /** Prepares a {@link #send} to be started many times. */
    public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistentSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Prequest sendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sendInit(required(buf), count, type, dest, tag);
    }

    /** Prepares a {@link #bSend} to be started many times. */
    public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistentSend(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    public Prequest bSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return bSendInit(required(buf), count, type, dest, tag);
    }

    /** Prepares a {@link #sSend} to be started many times. */
    public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistentSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public Prequest sSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sSendInit(required(buf), count, type, dest, tag);
    }

    /** Prepares a {@link #rSend} to be started many times. */
    public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistentSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Prequest rSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return rSendInit(required(buf), count, type, dest, tag);
    }

    /** Prepares a {@link #recv} to be started many times. */
    public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Prequest(this, core().persistentReceive(buf, count, type.committed(), source, tag));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    public Prequest recvInit(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return recvInit(required(buf), count, type, source, tag);
    }

    private void send(@Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
            throws MPIException {
        try {
            core().send(buf, count, type.committed(), dest, tag, mode);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    private Request startSend(@Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
            throws MPIException {
        try {
            return new Request(this, core().startSend(buf, count, type.committed(), dest, tag, mode));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    private Prequest persistentSend(@Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
            throws MPIException {
        try {
            return new Prequest(this, core().persistentSend(buf, count, type.committed(), dest, tag, mode));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    private @Nullable Status probe(int source, int tag, boolean waits) throws MPIException {
        try {
            return core().probe(source, tag, waits, Status.FACTORY);
        } catch (CommException e) {
            throw raise(e);
        }
    }
}
