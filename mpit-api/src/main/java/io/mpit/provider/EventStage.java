package io.mpit.provider;

import io.mpit.EventType;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds events that are raised under a lock, with their times, until the lock is released. One stage serves one lock:
 *
 * <pre>{@code
 * if (QUEUED.enabled()) stage.add(QUEUED, id, bytes);     // under the lock
 * ...
 * EventStage.Batch staged = stage.take();                 // still under the lock
 * lock.unlock();
 * if (staged != null) staged.flush();
 * }</pre>
 */
public final class EventStage {
    private static final int STRIDE = 1 + EventType.MAX_FIELDS;

    private final AtomicReference<@Nullable Batch> spare = new AtomicReference<>();
    private @Nullable Batch filling;

    public void add(Emitter type, long a, long b) {
        add(type, a, b, 0, 0, 0, 0, 0);
    }

    public void add(Emitter type, long a, long b, long c) {
        add(type, a, b, c, 0, 0, 0, 0);
    }

    public void add(Emitter type, long a, long b, long c, long d, long e) {
        add(type, a, b, c, d, e, 0, 0);
    }

    public void add(Emitter type, long a, long b, long c, long d, long e, long f) {
        add(type, a, b, c, d, e, f, 0);
    }

    public void add(Emitter type, long a, long b, long c, long d, long e, long f, long g) {
        Batch batch = filling;
        if (batch == null) {
            Batch used = spare.getAndSet(null);
            batch = used == null ? new Batch() : used;
            filling = batch;
        }
        int at = batch.append(type);
        long[] words = batch.words;
        words[at] = System.nanoTime();
        words[at + 1] = a;
        words[at + 2] = b;
        words[at + 3] = c;
        words[at + 4] = d;
        words[at + 5] = e;
        words[at + 6] = f;
        words[at + 7] = g;
    }

    /** Hands over what has been added, or null if nothing has: one load. Call it before unlocking. */
    public @Nullable Batch take() {
        Batch batch = filling;
        if (batch != null) {
            filling = null;
        }
        return batch;
    }

    /** Whether there is nothing to {@link #take}. It costs nothing in a process whose events no tool has asked for. */
    public boolean isEmpty() {
        return !Emitter.EVER_SUBSCRIBED.isOn() || filling == null;
    }

    /** Events that one thread raised while it held the lock. */
    public final class Batch {
        private Emitter[] types = new Emitter[16];
        private long[] words = new long[16 * STRIDE];
        private int size;

        private Batch() {}

        private int append(Emitter type) {
            if (size == types.length) {
                types = Arrays.copyOf(types, 2 * size);
                words = Arrays.copyOf(words, 2 * size * STRIDE);
            }
            types[size] = type;
            return STRIDE * size++;
        }

        /** Delivers them. Call it once, on the same thread, after unlocking. */
        public void flush() {
            long[] w = words;
            for (int i = 0, at = 0; i < size; i++, at += STRIDE) {
                types[i].emitAt(w[at], w[at + 1], w[at + 2], w[at + 3], w[at + 4], w[at + 5], w[at + 6], w[at + 7]);
            }
            size = 0;
            spare.lazySet(this);
        }
    }
}
