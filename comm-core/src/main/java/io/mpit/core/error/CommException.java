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

    public ErrorClass errorClass() {
        return errorClass;
    }
}
