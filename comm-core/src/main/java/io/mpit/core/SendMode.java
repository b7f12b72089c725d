package io.mpit.core;

/** When a send is complete. MPI's ready mode is {@link #STANDARD}. */
public enum SendMode {
    /** When its memory may be used again. */
    STANDARD,
    /** When, besides, its receive has matched. */
    SYNCHRONOUS,
    /** At once: the data is copied, within the room given to {@link BufferedSends#attach}. */
    BUFFERED
}
