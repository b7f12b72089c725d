package mpi;

import io.mpit.core.error.BufferBoundsException;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hands failures to error handlers. Each {@code raise} ends the job, or else returns the exception for the caller to
 * throw. The name of the failed call comes from the stack, so calls that succeed pay nothing for it.
 */
final class Errors {
    private Errors() {}

    /** Carries what a user's function threw through the core, to the call that applied the function. */
    static final class UserFailure extends CommException {
        private static final long serialVersionUID = 1;

        UserFailure(Exception thrown) {
            super(ErrorClass.OTHER, "a user's operation threw " + thrown, thrown);
        }

        /** The core hands a failure on as it is, or as a cause. */
        static @Nullable UserFailure behind(CommException failure) {
            if (failure instanceof UserFailure user) return user;
            return failure.getCause() instanceof CommException cause ? behind(cause) : null;
        }

        MPIException rethrow() {
            if (getCause() instanceof RuntimeException unchecked) throw unchecked;
            return (MPIException) Objects.requireNonNull(getCause());
        }
    }

    /** For a failure that belongs to no communicator. */
    static MPIException raise(CommException failure) {
        return raise(MPI.COMM_WORLD.errhandler, failure);
    }

    /** For a wrong call that belongs to no communicator. */
    static MPIException raise(int errorClass, String problem) {
        return raise(MPI.COMM_WORLD.errhandler, errorClass, problem, null);
    }

    static MPIException raise(Errhandler handler, CommException failure) {
        UserFailure user = UserFailure.behind(failure);
        if (user != null) return user.rethrow();
        String problem = String.valueOf(failure.getMessage());
        if (failure instanceof BufferBoundsException bounds && bounds.isContiguousOnHeap()) {
            throw new ArrayIndexOutOfBoundsException(Call.current().describe(problem));
        }
        return raise(handler, classOf(failure), problem, failure);
    }

    static MPIException raise(Errhandler handler, int errorClass, String problem, @Nullable Throwable cause) {
        Call call = Call.current();
        String message = nameOf(errorClass) + ": " + call.describe(problem);
        if (handler.endsJob) Library.abort(errorClass == MPI.SUCCESS ? 1 : errorClass, message + call.origin);
        return new MPIException(errorClass, message, cause);
    }

    /** For a call on several requests, one of which failed. The end of a job is put down to the failure itself. */
    static MPIException raiseInStatus(Errhandler handler, int index, CommException failure) {
        UserFailure user = UserFailure.behind(failure);
        if (user != null) return user.rethrow();
        String request = "request " + index + " failed";
        if (handler.endsJob) return raise(handler, classOf(failure), request + ": " + failure.getMessage(), failure);
        String problem = request + " with " + nameOf(classOf(failure)) + ": " + failure.getMessage();
        return raise(handler, MPI.ERR_IN_STATUS, problem, failure);
    }

    static void abort(int status) {
        Call call = Call.current();
        Library.abort(status, call.describe("the program ends the job with code " + status) + call.origin);
    }

    /** Refuses a null buffer in a call that returns a request, as Open MPI does. */
    static Object required(@Nullable Buffer buffer) {
        if (buffer == null) throw isNull("a buffer");
        return buffer;
    }

    static NullPointerException isNull(String argument) {
        return new NullPointerException(Call.current().describe(argument + " is null"));
    }

    /** For a fault on the Java side, which is thrown whatever the handler. */
    static MPIException misuse(String problem) {
        return new MPIException(Call.current().describe(problem));
    }

    static int classOf(CommException failure) {
        return errorClasses().getOrDefault("MPI_ERR_" + failure.errorClass(), MPI.ERR_UNKNOWN);
    }

    private static String nameOf(int errorClass) {
        return errorClasses().entrySet().stream()
                .filter(entry -> entry.getValue() == errorClass && errorClass != MPI.SUCCESS)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("error code " + errorClass);
    }

    /** The {@code ERR_} constants of {@link MPI}, by their names in C. */
    private static Map<String, Integer> errorClasses() {
        Map<String, Integer> classes = new HashMap<>();
        for (Field field : MPI.class.getFields()) {
            try {
                if (field.getName().startsWith("ERR_")) classes.put("MPI_" + field.getName(), field.getInt(null));
            } catch (IllegalAccessException e) {
                throw new LinkageError("a public constant cannot be read", e);
            }
        }
        return classes;
    }

    /** The method of this package that the program called, and where it called it from. */
    private record Call(String method, String origin) {
        static Call current() {
            List<StackFrame> frames = StackWalker.getInstance().walk(stack -> stack.toList());
            int outermost = 0;
            while (outermost + 1 < frames.size() && isOurs(frames.get(outermost + 1))) outermost++;
            StackFrame called = frames.get(outermost);
            String method = called.getClassName().substring("mpi.".length()) + "." + called.getMethodName();
            if (outermost + 1 == frames.size()) return new Call(method, "");
            return new Call(method, "; called from " + frames.get(outermost + 1).toStackTraceElement());
        }

        private static boolean isOurs(StackFrame frame) {
            return frame.getClassName().lastIndexOf('.') == "mpi".length()
                    && frame.getClassName().startsWith("mpi.");
        }

        String describe(String problem) {
            int rank = Library.worldRank();
            return method + (rank == MPI.UNDEFINED ? "" : " on rank " + rank) + ": " + problem;
        }
    }
}
