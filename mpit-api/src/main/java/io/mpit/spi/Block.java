package io.mpit.spi;

import io.mpit.MpitObject;

/** The values of one object. */
public interface Block {
    /** The first word of a variable that lies in the block itself, or {@link Memory#NOWHERE} if there is no room. */
    int locate(int slot);

    /** Gives a slot a zeroed array; returns its first word, or {@link Memory#NOWHERE} if there is no room. */
    int allocate(int slot, int words);

    /** Records this object's value of a cvar. */
    void setting(CvarEntry entry, String value);

    /** Has a variable's word refreshed before reads and at intervals. */
    void poll(int slot, Runnable refresh);

    /** Takes up a new name or new labels. */
    void describe(MpitObject object);

    /** Adds the sums to the kind's totals and gives up the space. */
    void retire();
}
