package io.mpit;

/** A bounded queue of events that any thread fills and one thread at a time drains. */
public interface EventRing extends AutoCloseable {
    /** What happens to an event that finds the ring full. */
    enum WhenFull {
        /** It is dropped and counted. */
        DROP,
        /** The thread that raised it waits for room, or for the ring to close. Only inside the process. */
        WAIT
    }

    /** Passes at most {@code limit} events to a callback, oldest first, and returns how many. It waits for no new one. */
    int drain(EventCallback callback, int limit);

    /** Drains the events that are waiting now. */
    int drain(EventCallback callback);

    /** Exactly how many events have been dropped so far. */
    long dropped();

    /** Stops collecting and releases waiting threads. What the ring holds can still be drained. */
    void stop();

    @Override
    void close();
}
