package io.mpit.impl.session;

import static java.util.Objects.requireNonNull;

import io.mpit.CallbackSafety;
import io.mpit.ErrorCode;
import io.mpit.EventCallback;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.impl.source.Feed;
import io.mpit.spi.EventSink;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A tool's end of a ring. */
final class RingHandle implements EventRing, Resources.Held {
    private final Resources resources;
    private final EventType[] types;
    private final Feed feed;
    private final int capacity;
    private final AtomicBoolean freed = new AtomicBoolean();
    private final Delivery delivery = new Delivery();

    RingHandle(Resources resources, List<EventType> types, Feed feed, int capacity) {
        this.resources = resources;
        this.types = types.toArray(new EventType[0]);
        this.feed = feed;
        this.capacity = capacity;
    }

    private Feed feed() {
        if (freed.get()) {
            throw resources.freed();
        }
        return feed;
    }

    @Override
    public synchronized int drain(EventCallback callback, int limit) {
        Feed open = feed();
        if (delivery.callback != null) {
            throw new MpitException(ErrorCode.NOT_ACCESSIBLE, "a ring cannot be drained from inside its own drain");
        }
        delivery.callback = callback;
        try {
            return open.drain(delivery, limit);
        } finally {
            delivery.callback = null;
        }
    }

    @Override
    public int drain(EventCallback callback) {
        return drain(callback, capacity);
    }

    @Override
    public long dropped() {
        return feed().dropped();
    }

    @Override
    public void stop() {
        feed().stop();
    }

    @Override
    public void close() {
        feed();
        free();
    }

    @Override
    public void free() {
        if (!freed.getAndSet(true)) {
            feed.close();
            resources.forget(this);
        }
    }

    private final class Delivery implements EventSink {
        private final Instance instance = new Instance(CallbackSafety.NONE);
        private @Nullable EventCallback callback;

        @Override
        public void accept(int type, long time, long thread, long a, long b, long c, long d, long e, long f, long g) {
            instance.show(requireNonNull(callback), types[type], time, thread, a, b, c, d, e, f, g);
        }
    }
}
