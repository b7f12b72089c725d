package io.mpit.impl.page;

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

    /** Gives up what another process holds for it. */
    default void close() {}
}
