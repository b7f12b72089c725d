package io.mpit;

/** A clock that stamps events. An ordered source delivers them in the order of their stamps. */
public record EventSource(
        int index, String name, String description, boolean ordered, long ticksPerSecond, long maxTicks) {
    /** The source of all events. */
    public static final EventSource NANO_TIME = new EventSource(
            0,
            "nano_time",
            "System.nanoTime() of the process. Each thread's events are in order; those of different threads are not.",
            false,
            1_000_000_000,
            Long.MAX_VALUE);
}
