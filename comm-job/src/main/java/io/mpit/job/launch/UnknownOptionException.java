package io.mpit.job.launch;

/** A word before the program's name that the {@code java} command would not take. */
public final class UnknownOptionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String option;

    UnknownOptionException(String option) {
        super("unknown option " + option);
        this.option = option;
    }

    public String option() {
        return option;
    }
}
