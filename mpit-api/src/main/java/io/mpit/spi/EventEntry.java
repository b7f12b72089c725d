package io.mpit.spi;

import io.mpit.EventType;

/** A type of event. */
public abstract class EventEntry extends Entry<EventType> {
    protected EventEntry(EventType type) {
        super(type, 0);
    }

    public abstract void add(EventSink sink);

    public abstract void remove(EventSink sink);
}
