package io.mpit.core.error;

import org.jspecify.annotations.Nullable;

/** A call was wrong, or an operation failed. The message is one line that names the cause. */
public class CommException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorClass errorClass;

    public CommException(ErrorClass errorClass, String message) {
        this(errorClass, message, null);
    }

    public CommException(ErrorClass errorClass, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.errorClass = errorClass;
    }

    /** The same failure, with the stack of the caller. */
    public CommException raisedHere() {
        return new CommException(errorClass, String.valueOf(getMessage()), this);
    }

    public ErrorClass errorClass() {
        return errorClass;
    }
}
