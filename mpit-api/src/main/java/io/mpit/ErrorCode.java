package io.mpit;

/** The error codes of MPI_T. */
public enum ErrorCode {
    NOT_INITIALIZED,
    /** Also: the page or the JMX server cannot be opened. */
    CANNOT_INIT,
    INVALID,
    MEMORY,
    INVALID_INDEX,
    /** Deprecated by the standard, and never used. */
    INVALID_ITEM,
    INVALID_NAME,
    INVALID_HANDLE,
    INVALID_SESSION,
    OUT_OF_HANDLES,
    OUT_OF_SESSIONS,
    /** The write may succeed later: see {@link MpitException#condition}. */
    CVAR_SET_NOT_NOW,
    CVAR_SET_NEVER,
    PVAR_NO_STARTSTOP,
    PVAR_NO_WRITE,
    PVAR_NO_ATOMIC,
    NOT_SUPPORTED,
    /** Another process did not answer in time, or its page is damaged. */
    NOT_ACCESSIBLE;

    /** The code as a number: one that no error class of package {@code mpi} has, below its {@code ERR_LASTCODE}. */
    @SuppressWarnings("EnumOrdinal") // Only distinctness is promised.
    public int value() {
        return 54 + ordinal();
    }
}
