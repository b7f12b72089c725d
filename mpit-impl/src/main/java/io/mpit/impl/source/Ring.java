package io.mpit.impl.source;

import io.mpit.ErrorCode;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.spi.EventSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue of events for many writers and one reader. A writer claims a slot by advancing the tail, fills it and
 * stores its header last; the reader polls that header.
 *
 * <pre>
 * words: padding | tail, head as writers last saw it | padding | head | padding | slots
 * slot:  (position + 1) and type | time | thread | seven fields
 * </pre>
 */
final class Ring implements Feed, EventSink {
    static final int MOST_EVENTS = 1 << 24;

    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int TAIL = 16;
    private static final int HEAD_SEEN = 17;
    private static final int HEAD = 32;
    private static final int SLOTS = 48;
    private static final int SLOT_WORDS = 3 + EventType.MAX_FIELDS;
    private static final int TYPE_BITS = 20;
    private static final long TYPE_MASK = (1 << TYPE_BITS) - 1;

    /** The reader gives space back in batches, so that writers do not lose the head's line on every event. */
    private static final int RELEASE_EVERY = 256;

    private final long[] words;
    private final int capacity;
    private final int mask;
    private final boolean waits;
    private final AtomicLong dropped = new AtomicLong();
    private final List<Lease> subscriptions = new ArrayList<>();
    private volatile boolean stopped;
    private volatile @Nullable Thread reader;

    Ring(int capacity, EventRing.WhenFull whenFull) {
        if (capacity < 1 || capacity > MOST_EVENTS) {
            throw new MpitException(ErrorCode.INVALID, "a ring holds 1 to " + MOST_EVENTS + " events, not " + capacity);
        }
        int slots = Integer.highestOneBit(2 * capacity - 1);
        if ((long) slots * SLOT_WORDS * Long.BYTES > Runtime.getRuntime().maxMemory() / 4) {
            throw new MpitException(
                    ErrorCode.MEMORY, "a ring of " + capacity + " events needs over a quarter of the heap");
        }
        this.words = new long[SLOTS + slots * SLOT_WORDS];
        this.capacity = capacity;
        this.mask = slots - 1;
        this.waits = whenFull == EventRing.WhenFull.WAIT;
    }

    synchronized void onStop(Lease subscription) {
        subscriptions.add(subscription);
    }

    @Override
    public void accept(int type, long time, long thread, long a, long b, long c, long d, long e, long f, long g) {
        long[] w = words;
        long position;
        do {
            position = (long) WORD.getOpaque(w, TAIL);
            if (position - (long) WORD.getAcquire(w, HEAD_SEEN) >= capacity && !findRoom(position)) {
                return;
            }
        } while (!WORD.weakCompareAndSet(w, TAIL, position, position + 1));
        int at = slot(position);
        w[at + 9] = g;
        w[at + 1] = time;
        w[at + 2] = thread;
        w[at + 3] = a;
        w[at + 4] = b;
        w[at + 5] = c;
        w[at + 6] = d;
        w[at + 7] = e;
        w[at + 8] = f;
        WORD.setRelease(w, at, (position + 1) << TYPE_BITS | type);
    }

    private int slot(long position) {
        return SLOTS + ((int) position & mask) * SLOT_WORDS;
    }

    private boolean findRoom(long position) {
        while (true) {
            long head = (long) WORD.getAcquire(words, HEAD);
            if (position - head < capacity) {
                WORD.setRelease(words, HEAD_SEEN, head);
                return true;
            }
            // The reader would wait for itself.
            if (!waits || stopped || Thread.currentThread().equals(reader)) {
                dropped.incrementAndGet();
                return false;
            }
            LockSupport.parkNanos(20_000);
        }
    }

    @Override
    public int drain(EventSink sink, int limit) {
        long[] w = words;
        long first = (long) WORD.getAcquire(w, HEAD);
        long position = first;
        reader = Thread.currentThread();
        try {
            while (position - first < limit) {
                int at = slot(position);
                long header = (long) WORD.getAcquire(w, at);
                if ((header & ~TYPE_MASK) != (position + 1) << TYPE_BITS && !isBeingFilled(position)) {
                    break;
                } else if ((header & ~TYPE_MASK) == (position + 1) << TYPE_BITS) {
                    position++;
                    int type = (int) (header & TYPE_MASK);
                    sink.accept(
                            type, w[at + 1], w[at + 2], w[at + 3], w[at + 4], w[at + 5], w[at + 6], w[at + 7],
                            w[at + 8], w[at + 9]);
                    if (position % RELEASE_EVERY == 0) {
                        WORD.setRelease(w, HEAD, position);
                    }
                }
            }
        } finally {
            reader = null;
            WORD.setRelease(w, HEAD, position);
        }
        return (int) (position - first);
    }

    /** After a stop, the last drain waits for a writer that has claimed a slot, or it would miss all that follow. */
    private boolean isBeingFilled(long position) {
        if (stopped && position < (long) WORD.getAcquire(words, TAIL)) {
            LockSupport.parkNanos(1000);
            return true;
        }
        return false;
    }

    @Override
    public long dropped() {
        return dropped.get();
    }

    @Override
    public synchronized void stop() {
        subscriptions.forEach(Lease::close);
        subscriptions.clear();
        stopped = true;
    }

    @Override
    public void close() {
        stop();
    }
}
