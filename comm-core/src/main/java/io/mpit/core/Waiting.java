package io.mpit.core;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * How a thread waits: it spins, then yields between polls, then {@linkplain Sleepers sleeps}. None of this holds the
 * lock.
 *
 * <p>Whether to spin is learnt, not configured. A yield that takes long means that another thread wanted the core, and
 * from then on waiters yield at once, until yields come straight back again.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class Waiting {
    /** About 2 µs of polling, before the clock is first read. */
    private static final int POLLS_PER_CLOCK_READ = 64;

    private static final long NANOS_PER_YIELD = 20_000;
    private static final long MOST_NANOS_PER_YIELD = 320_000;
    private static final int YIELD_BACKOFF = 4;
    private static final long NANOS_PER_SOCKET_CHECK = 50_000;
    private static final long CONTENDED_YIELD_NANOS = 2_000;

    /** A turn this long went to other work, not to a rank that is talking to this one, and yielding to it gains nothing. */
    private static final long STRANGERS_TURN_NANOS = 500_000;

    /** How many quick yields in a row show that the core is this thread's own again. */
    private static final int CALM_YIELDS = 16;

    /** With more ranks than cores, spinning takes time, or CPU quota, from a rank that has work. */
    private static final int OVERSUBSCRIBED_SPIN_DIVISOR = 10;

    private final Engine engine;
    private final boolean oversubscribed;
    private final int mostSpinners;
    private final AtomicInteger spinners = new AtomicInteger();

    // Hints that threads share without ordering.
    private int crowded;
    private long socketsChecked;

    Waiting(Engine engine) {
        this.engine = engine;
        int cores = Runtime.getRuntime().availableProcessors();
        oversubscribed = engine.job.localSize() > cores;
        mostSpinners = Math.max(1, cores / engine.job.localSize());
    }

    void await(Call call, Request request) {
        call.showWaiting(request.cause(), request.peerRank());
        long since = 0;
        int polls = 0;
        do {
            if (engine.hasWork() && progress(call)) {
                call.showWorking();
                if (call.isSatisfied(request)) return;
                polls = 0;
            } else if (++polls < POLLS_PER_CLOCK_READ && crowded == 0) {
                Thread.onSpinWait();
            } else {
                since = idle(call, request, since);
                polls = 0;
            }
        } while (!call.isSatisfied(request));
        call.showWorking();
    }

    /** Makes progress for a call that only tests. Programs call those in loops, so an idle one is polite. */
    void poll() {
        if (engine.progress() > 0) return;
        if (checkSockets(System.nanoTime())) {
            engine.progress();
        } else if (oversubscribed) {
            Thread.yield();
        }
    }

    boolean hasSpinners() {
        return spinners.get() > 0;
    }

    private boolean progress(Call call) {
        if (engine.hasChores()) call.showWorking();
        return engine.progress() > 0;
    }

    /** Waits until there has been work or the wait is over. Returns when the whole wait began. */
    private long idle(Call call, Request request, long began) {
        WaitClock clock = call.clock;
        clock.start(request);
        call.waitingSince = began == 0 ? clock.now() : began;
        try {
            if (!spin(call, request, clock)) engine.sleepers.sleep(call, request, clock);
        } finally {
            clock.stop();
        }
        return call.waitingSince;
    }

    /** Returns false if it is time to sleep. */
    private boolean spin(Call call, Request request, WaitClock clock) {
        long limit = CoreSettings.SPIN_LIMIT.asLong() / (oversubscribed ? OVERSUBSCRIBED_SPIN_DIVISOR : 1);
        long start = clock.now();
        long yielded = start;
        long betweenYields = NANOS_PER_YIELD;
        try {
            if (spinners.incrementAndGet() > mostSpinners) return false;
            for (long now = start; now - start < limit; ) {
                if (crowded > 0 || now - yielded >= betweenYields) {
                    yielded = yieldCore(clock);
                    // A message that arrives during a system call is late, so a core that nobody wants is offered less.
                    betweenYields = Math.min(YIELD_BACKOFF * betweenYields, MOST_NANOS_PER_YIELD);
                    if (checkSockets(yielded)) return true;
                }
                for (int polls = crowded > 0 ? 1 : POLLS_PER_CLOCK_READ; polls > 0; polls--) {
                    if ((engine.hasWork() && progress(call)) || call.isSatisfied(request)) {
                        call.showWorking();
                        return true;
                    }
                    Thread.onSpinWait();
                }
                now = crowded > 0 ? clock.now() : clock.read();
                // Now, so that the message will not find this still to be done, and in cold memory.
                if (now - start >= NANOS_PER_YIELD) clock.settle();
            }
            return false;
        } finally {
            spinners.decrementAndGet();
        }
    }

    private long yieldCore(WaitClock clock) {
        long before = clock.now();
        Thread.yield();
        long after = clock.read();
        long away = after - before;
        // With cold caches even a yield to nobody takes microseconds; a rank that shares the core spins for longer.
        boolean expected = crowded > 0 || oversubscribed;
        if (away > STRANGERS_TURN_NANOS && !oversubscribed) {
            crowded = 0;
        } else if (away > (expected ? CONTENDED_YIELD_NANOS : NANOS_PER_YIELD / 2)) {
            crowded = CALM_YIELDS;
        } else if (crowded > 0) {
            crowded--;
        }
        return after;
    }

    private boolean checkSockets(long now) {
        if (now - socketsChecked < NANOS_PER_SOCKET_CHECK && socketsChecked != 0) return false;
        socketsChecked = now;
        engine.lock();
        try {
            return engine.checkSockets() > 0;
        } finally {
            engine.unlock();
        }
    }
}
