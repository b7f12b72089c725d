package io.mpit.provider;

import io.mpit.EventType;
import io.mpit.spi.EventEntry;
import io.mpit.spi.EventSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Raises the events of one type, from any thread and without allocating. With no subscriber, {@code emit} is one load
 * and one branch. Tools' code runs inside it, so under a lock use an {@link EventStage}.
 */
public final class Emitter {
    /** Until the first subscription in the process, compiled code does not even look. */
    static final Switch EVER_SUBSCRIBED = Switch.of(false);

    final EventEntry entry;
    private final int index;
    private volatile EventSink @Nullable [] sinks;

    Emitter(EventType type) {
        this.entry = new Subscribers(type);
        this.index = type.index();
    }

    public EventType type() {
        return entry.info();
    }

    /** Whether anyone listens. */
    public boolean enabled() {
        return EVER_SUBSCRIBED.isOn() && sinks != null;
    }

    public void emit() {
        emit(0, 0, 0, 0, 0, 0, 0);
    }

    public void emit(long a) {
        emit(a, 0, 0, 0, 0, 0, 0);
    }

    public void emit(long a, long b) {
        emit(a, b, 0, 0, 0, 0, 0);
    }

    public void emit(long a, long b, long c) {
        emit(a, b, c, 0, 0, 0, 0);
    }

    public void emit(long a, long b, long c, long d) {
        emit(a, b, c, d, 0, 0, 0);
    }

    public void emit(long a, long b, long c, long d, long e) {
        emit(a, b, c, d, e, 0, 0);
    }

    public void emit(long a, long b, long c, long d, long e, long f) {
        emit(a, b, c, d, e, f, 0);
    }

    public void emit(long a, long b, long c, long d, long e, long f, long g) {
        if (enabled()) {
            emitAt(System.nanoTime(), a, b, c, d, e, f, g);
        }
    }

    /** Raises an event that was observed at a time already read from {@link System#nanoTime}. */
    public void emitAt(long time, long a, long b, long c, long d, long e, long f, long g) {
        EventSink[] present = sinks;
        if (present != null) {
            long thread = Thread.currentThread().getId();
            for (EventSink sink : present) {
                sink.accept(index, time, thread, a, b, c, d, e, f, g);
            }
        }
    }

    private final class Subscribers extends EventEntry {
        private final List<EventSink> list = new ArrayList<>();

        Subscribers(EventType type) {
            super(type);
        }

        @Override
        public synchronized void add(EventSink sink) {
            EVER_SUBSCRIBED.set(true);
            list.add(sink);
            sinks = list.toArray(new EventSink[0]);
        }

        @Override
        public synchronized void remove(EventSink sink) {
            list.remove(sink);
            sinks = list.isEmpty() ? null : list.toArray(new EventSink[0]);
        }
    }
}
