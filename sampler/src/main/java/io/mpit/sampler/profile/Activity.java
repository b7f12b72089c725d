package io.mpit.sampler.profile;

import java.util.Locale;

/** What a thread spends its time on. The order is part of the profile format. */
public enum Activity {
    /** Outside the library, whatever the program does there. */
    COMPUTING,
    /** Inside the library and making progress: matching, packing, copying. */
    WORKING,
    /** Waiting for a message that has not been sent yet. */
    LATE_SENDER,
    /** Waiting for a receiver to post its receive. */
    LATE_RECEIVER,
    /** Waiting for room in a full ring or link. */
    FULL_BUFFER,
    /** Waiting for other ranks inside a collective. */
    WAIT_AT_COLLECTIVE;

    /** Returns the name that exports use. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether the thread is held up by another rank. */
    public boolean isWaiting() {
        return this != COMPUTING && this != WORKING;
    }
}
