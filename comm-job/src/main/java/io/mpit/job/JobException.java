package io.mpit.job;

/** A job could not be started, joined or carried on. The message is one line that names the cause. */
public final class JobException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public JobException(String message) {
        super(message);
    }

    public JobException(String message, Throwable cause) {
        super(message, cause);
    }
}
