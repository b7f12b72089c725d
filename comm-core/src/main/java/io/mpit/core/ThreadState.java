package io.mpit.core;

/** What a thread is doing, and so the cause of a wait. */
enum ThreadState {
    OUTSIDE,
    WORKING,
    WAITING_FOR_MESSAGE,
    WAITING_FOR_RECEIVER,
    WAITING_FOR_SPACE,
    WAITING_IN_COLLECTIVE;

    @SuppressWarnings("EnumOrdinal") // That is how Enumeration.of numbers the items that tools read.
    int code() {
        return ordinal();
    }
}
