package io.mpit.impl.source;

import io.mpit.spi.EventSink;

/** Events that wait in a ring. */
public interface Feed extends Lease {
    /** Passes on at most {@code limit} events, oldest first, and returns how many. For one thread at a time. */
    int drain(EventSink sink, int limit);

    long dropped();

    /** Takes no more events. */
    void stop();
}
