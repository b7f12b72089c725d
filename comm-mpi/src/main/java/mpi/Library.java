package mpi;

import io.mpit.core.Completions;
import io.mpit.core.Endpoint;
import io.mpit.core.error.CommException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This process's rank, from {@code Init} to {@code Finalize}. */
final class Library {
    private static volatile @Nullable Session running;
    private static volatile boolean started;
    private static volatile boolean finished;
    private static int worldRank = MPI.UNDEFINED;

    private Library() {}

    /** A rank that cannot start has no error handler yet, so it ends as under the default one. */
    static synchronized void start(int threadLevel) throws MPIException {
        if (started) {
            throw Errors.misuse(finished ? "MPI cannot start again after Finalize" : "MPI is already initialized");
        }
        if (threadLevel < MPI.THREAD_SINGLE || threadLevel > MPI.THREAD_MULTIPLE) {
            throw Errors.misuse("required is " + threadLevel + ", not one of the THREAD_ constants");
        }
        try {
            Endpoint.join(new Starter(threadLevel));
        } catch (CommException e) {
            System.err.println("mpit: " + e.getMessage());
            System.exit(1);
        }
    }

    /** Tools may still make local calls while the endpoint closes. */
    static synchronized void finish() throws MPIException {
        Endpoint endpoint = session().endpoint;
        try {
            endpoint.close();
        } catch (CommException e) {
            throw Errors.raise(e);
        } finally {
            finished = true;
            running = null;
        }
    }

    static void check() throws MPIException {
        session();
    }

    static boolean hasStarted() {
        return started;
    }

    static boolean hasFinished() {
        return finished;
    }

    static boolean isRunning() {
        return running != null;
    }

    /** {@link MPI#UNDEFINED} before {@code Init}. */
    static int worldRank() {
        return worldRank;
    }

    static Completions completions() throws MPIException {
        return session().completions;
    }

    static int threadLevel() throws MPIException {
        return session().threadLevel;
    }

    static boolean isMainThread() throws MPIException {
        return session().mainThread.equals(Thread.currentThread());
    }

    static long nanosSinceStart() throws MPIException {
        long start = session().startNanos;
        return System.nanoTime() - start;
    }

    /** Ends the job. It returns only if there is none. */
    static void abort(int status, String message) {
        Session session = running;
        if (session != null) session.endpoint.abort(status, message);
    }

    static void attach(byte[] buffer) throws MPIException {
        Session session = session();
        try {
            session.endpoint.bufferedSends().attach(buffer.length);
        } catch (CommException e) {
            throw Errors.raise(e);
        }
        session.attached = buffer;
    }

    static byte @Nullable [] detach() throws MPIException {
        Session session = session();
        byte[] buffer = session.attached;
        session.attached = null;
        try {
            session.endpoint.bufferedSends().detach();
        } catch (CommException e) {
            throw Errors.raise(e);
        }
        return buffer;
    }

    private static Session session() throws MPIException {
        Session session = running;
        if (session == null) throw notRunning();
        return session;
    }

    private static MPIException notRunning() {
        return Errors.misuse(finished ? "MPI.Finalize has been called" : "MPI.Init has not been called");
    }

    private static final class Session {
        final Endpoint endpoint;
        final Completions completions;
        final int threadLevel;
        final Thread mainThread = Thread.currentThread();
        final long startNanos = System.nanoTime();
        byte @Nullable [] attached;

        Session(Endpoint endpoint, int threadLevel) {
            this.endpoint = endpoint;
            this.completions = endpoint.completions();
            this.threadLevel = threadLevel;
        }
    }

    /** Opens the package for calls before tools hear of {@code Init}. As a lambda it would slow start-up. */
    private record Starter(int threadLevel) implements Consumer<Endpoint> {
        @Override
        @SuppressWarnings("EnumOrdinal") // The standard fixes the order of the levels.
        public void accept(Endpoint endpoint) {
            endpoint.declareThreadLevel(Endpoint.ThreadLevel.values()[threadLevel]);
            worldRank = endpoint.world().rank();
            MPI.COMM_WORLD.bind(endpoint.world());
            MPI.COMM_SELF.bind(endpoint.self());
            running = new Session(endpoint, threadLevel);
            started = true;
        }
    }
}
