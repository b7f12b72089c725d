package io.mpit.impl.source;

import io.mpit.CallbackSafety;
import io.mpit.Cvar;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.Pvar;
import io.mpit.spi.EventSink;
import java.util.List;

/** What needs code to run in the process. Objects are named as for {@link Source}. */
public interface Control {
    void write(Cvar cvar, long serial, String value);

    /** Has a pvar measured. */
    Lease enable(Pvar pvar);

    Lease pin(long serial);

    /** Starts a watermark at the present level. */
    Mark mark(Pvar watermark, long serial);

    /** Collects events in a ring inside the process. */
    Feed feed(List<EventType> types, long serial, int capacity, EventRing.WhenFull whenFull);

    /** Passes events to a sink as soon as it can. Another process holds at most {@code capacity} meanwhile. */
    Lease listen(EventType type, long serial, int capacity, EventSink sink);

    /** What the threads that {@link #listen} calls on require of a callback. */
    CallbackSafety requiredSafety();

    long nanoTime();

    String regionName(long region);
}
