package io.mpit.impl.page;

import org.jspecify.annotations.Nullable;

/** The live value of one pvar, for one object or for the process. */
public interface Reading {
    /** The number of elements. */
    int count();

    /** False once the pvar has been withdrawn. */
    boolean isActive();

    /** The value of a scalar. */
    long load();

    /** Fills the first {@link #count} elements. */
    void load(long[] into);

    /** Where the last load found the value, if loading those words is all that a read takes. */
    default @Nullable Plan plan() {
        return null;
    }

    /** Gives up what another process holds for it. */
    default void close() {}
}
