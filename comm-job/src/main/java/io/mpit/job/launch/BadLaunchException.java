package io.mpit.job.launch;

/** What was asked for cannot be started as it stands. The message is one line that says why. */
final class BadLaunchException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadLaunchException(String message) {
        super(message);
    }

    public BadLaunchException(String message, Throwable cause) {
        super(message, cause);
    }
}
