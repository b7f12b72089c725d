package mpi;

import io.mpit.core.Communicator;
import io.mpit.core.error.CommException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Comm} stands for: a communicator of the core, or none, and an error handler.
 *
 * <p>Programs fix some 150 methods on {@code Comm}. It inherits most of them, by topic, through {@link Messaging}, {@link
 * BlockingCollectives} and {@link NonBlockingCollectives}. Those methods must not be final: only then does the compiler
 * repeat them in the public class, where reflection and other JVM languages can reach them.
 */
abstract class CommHandle {
    Errhandler errhandler = MPI.ERRORS_ARE_FATAL;

    private @Nullable Communicator core;

    /** For a communicator from {@code iDup}: gives the core's once that exists, and null before. */
    private @Nullable Supplier<@Nullable Communicator> promised;

    /** The core's communicator, for a call that is about to use it. */
    final Communicator core() throws MPIException {
        Communicator bound = core;
        return bound != null && Library.isRunning() ? bound : coreOrFailure();
    }

    /** The core's communicator if there is one, even after {@code Finalize}. */
    final synchronized @Nullable Communicator coreIfAny() {
        if (core == null && promised != null) core = promised.get();
        return core;
    }

    final synchronized void bind(@Nullable Communicator communicator) {
        core = communicator;
        promised = null;
    }

    final synchronized void promise(Supplier<@Nullable Communicator> communicator) {
        promised = communicator;
    }

    final synchronized boolean isUnbound() {
        return core == null && promised == null;
    }

    /** Ends the job, or returns the exception to throw. */
    final MPIException raise(CommException failure) {
        return Errors.raise(errhandler, failure);
    }

    final MPIException raise(int errorClass, String problem) {
        return Errors.raise(errhandler, errorClass, problem, null);
    }

    private Communicator coreOrFailure() throws MPIException {
        Library.check();
        Communicator made = coreIfAny();
        if (made != null) return made;
        if (isUnbound()) throw Errors.raise(MPI.ERR_COMM, "the communicator is null or has been freed");
        throw raise(
                MPI.ERR_COMM,
                "the communicator has not been made: its getRequest() must first complete without an error");
    }
}
