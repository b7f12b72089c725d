package mpi;

import io.mpit.core.Persistent;
import io.mpit.core.error.CommException;

/** A send or a receive that can be started again and again. Completion makes it inactive; only {@code free} ends it. */
public final class Prequest extends Request {
    Prequest(CommHandle comm, Persistent persistent) {
        super(comm, null);
        this.persistent = persistent;
    }

    public void start() throws MPIException {
        Library.check();
        if (persistent == null) throw Errors.raise(MPI.ERR_REQUEST, "the request has been freed");
        if (active != null) throw comm.raise(MPI.ERR_REQUEST, "the request is still active: wait for it first");
        try {
            active = persistent.start();
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    /** Starts the requests in the order given. */
    public static void startAll(Prequest[] requests) throws MPIException {
        Library.check();
        for (Prequest request : requests) request.start();
    }
}
