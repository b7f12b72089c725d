package io.mpit.impl.page;

/** The live value of one cvar, for one object or for the process. */
public interface Watch {
    String get();

    /** Gives up what another process holds for it. */
    default void close() {}
}
