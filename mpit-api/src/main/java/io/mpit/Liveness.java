package io.mpit;

/** Whether a process is running. */
public enum Liveness {
    LIVE,
    /** It exists, but its heartbeat is over two seconds old: it is stopped, or in a long pause. */
    STALE,
    /** It has ended, or the page is a copy. */
    DEAD
}
