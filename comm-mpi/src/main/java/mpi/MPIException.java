package mpi;

import org.jspecify.annotations.Nullable;

/**
 * A failed call. An MPI error is thrown only under {@link MPI#ERRORS_RETURN}. A fault on the Java side, such as a call
 * before {@code Init}, is thrown under any handler and has class 0.
 */
public final class MPIException extends Exception {
    private static final long serialVersionUID = 1;

    private final int errorClass;

    public MPIException(String message) {
        super(message);
        errorClass = MPI.SUCCESS;
    }

    public MPIException(Throwable cause) {
        super(cause);
        errorClass = MPI.SUCCESS;
    }

    MPIException(int errorClass, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.errorClass = errorClass;
    }

    /** The same as {@link #getErrorClass()}: the detail is in the message. */
    public int getErrorCode() {
        return errorClass;
    }

    /** One of the {@code ERR_} constants of {@link MPI}, or 0. */
    public int getErrorClass() {
        return errorClass;
    }
}
