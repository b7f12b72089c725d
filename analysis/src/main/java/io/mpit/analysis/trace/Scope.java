package io.mpit.analysis.trace;

/**
 * A stretch of one thread's time. Scopes nest.
 *
 * @param name the region's name, the call's operation or the wait's cause
 * @param peer the world rank that a wait is for, or negative
 */
public record Scope(Kind kind, String name, int peer) {
    /** What a thread is doing in a scope. */
    public enum Kind {
        REGION,
        CALL,
        WAIT
    }
}
