package io.mpit;

/** A refused call. The message is one line that names the cause. */
public final class MpitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String condition;

    public MpitException(ErrorCode code, String message) {
        this(code, message, "");
    }

    public MpitException(ErrorCode code, String message, String condition) {
        super(message);
        this.code = code;
        this.condition = condition;
    }

    public MpitException(ErrorCode code, String message, Throwable cause) {
        super(message, cause);
        this.code = code;
        this.condition = "";
    }

    public ErrorCode code() {
        return code;
    }

    /** For {@code CVAR_SET_NOT_NOW}, what must hold for the write to succeed; otherwise empty. */
    public String condition() {
        return condition;
    }
}
