package io.mpit.impl.session;

import io.mpit.CallbackSafety;
import io.mpit.ErrorCode;
import io.mpit.EventCallback;
import io.mpit.EventRegistration;
import io.mpit.EventSource;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.impl.source.Lease;
import io.mpit.spi.EventSink;
import io.mpit.spi.Warnings;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Delivers one type of event to a tool's callback. It subscribes only while it has a callback. */
final class Registration implements EventRegistration, EventSink, Resources.Held {
    private static final String BUFFER_EVENTS = "buffer_events";
    private static final int MOST_BUFFERED = 1 << 20;

    /** Added to the number of running callbacks, so that one word decides who is the last to leave. */
    private static final int FREED = Integer.MIN_VALUE;

    private final Resources resources;
    private final EventType type;
    private final long serial;
    private final CallbackSafety required;
    private final Map<CallbackSafety, EventCallback> callbacks = new TreeMap<>();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicReference<@Nullable Runnable> whenFreed = new AtomicReference<>();
    private volatile @Nullable EventCallback chosen;
    private volatile @Nullable Losses losses;
    private @Nullable Lease subscription;
    private int bufferEvents = 16_384;

    private record Losses(DroppedHandler handler, AtomicLong count) {}

    Registration(Resources resources, EventType type, long serial) {
        this.resources = resources;
        this.type = type;
        this.serial = serial;
        this.required = resources.source.control().requiredSafety();
    }

    private void check() {
        if (running.get() < 0) {
            throw resources.freed();
        }
    }

    @Override
    public EventType type() {
        return type;
    }

    @Override
    public synchronized void onEvent(CallbackSafety safety, @Nullable EventCallback callback) {
        check();
        if (safety == null) {
            throw new MpitException(ErrorCode.INVALID, "the safety level is null");
        }
        if (callback != null && subscription == null) {
            // Set first, or an event that arrives at once would count as lost.
            chosen = safety.compareTo(required) >= 0 ? callback : null;
            subscription = resources.source.control().listen(type, serial, bufferEvents, this);
        }
        callbacks.compute(safety, (level, old) -> callback);
        chosen = callbacks.entrySet().stream()
                .filter(entry -> entry.getKey().compareTo(required) >= 0)
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        if (callbacks.isEmpty()) {
            unsubscribe();
        }
    }

    private synchronized void unsubscribe() {
        if (subscription != null) {
            subscription.close();
            subscription = null;
        }
    }

    @Override
    public void onDropped(@Nullable DroppedHandler handler) {
        check();
        losses = handler == null ? null : new Losses(handler, new AtomicLong());
    }

    @Override
    public synchronized Map<String, String> hints() {
        check();
        return new HashMap<>(Map.of(BUFFER_EVENTS, Integer.toString(bufferEvents)));
    }

    @Override
    public synchronized void setHints(Map<String, String> hints) {
        check();
        String wanted = hints.getOrDefault(BUFFER_EVENTS, "").strip();
        // The buffer is made with the first callback; after that the hint is ignored.
        if (subscription == null && wanted.matches("[1-9][0-9]{0,8}") && Integer.parseInt(wanted) <= MOST_BUFFERED) {
            bufferEvents = Integer.parseInt(wanted);
        }
    }

    @Override
    public void lost(long count) {
        Losses present = losses;
        if (present != null) {
            present.count.addAndGet(count);
        }
    }

    @Override
    public void accept(int index, long time, long thread, long a, long b, long c, long d, long e, long f, long g) {
        EventCallback callback = chosen;
        if (callback == null) {
            lost(1);
            return;
        }
        try {
            if (running.incrementAndGet() > 0) {
                reportLosses();
                new Instance(required).show(callback, type, time, thread, a, b, c, d, e, f, g);
            }
        } catch (Throwable failure) {
            Warnings.failed("a callback for " + type.name(), failure);
        } finally {
            if (running.decrementAndGet() == FREED) {
                finish();
            }
        }
    }

    private void reportLosses() {
        Losses present = losses;
        long count = present == null || present.count.get() == 0 ? 0 : present.count.getAndSet(0);
        try {
            if (present != null && count > 0) {
                present.handler.onDropped(count, EventSource.NANO_TIME);
            }
        } catch (RuntimeException e) {
            Warnings.failed("the dropped handler for " + type.name(), e);
        }
    }

    @Override
    public void close() {
        check();
        free();
    }

    @Override
    public void close(Runnable freeCallback) {
        check();
        whenFreed.set(freeCallback);
        free();
    }

    @Override
    public void free() {
        int before = running.getAndUpdate(count -> count | FREED);
        unsubscribe();
        resources.forget(this);
        if (before == 0) {
            finish();
        }
    }

    private void finish() {
        Runnable callback = whenFreed.getAndSet(null);
        try {
            if (callback != null) {
                callback.run();
            }
        } catch (RuntimeException e) {
            Warnings.failed("the free callback for " + type.name(), e);
        }
    }
}
