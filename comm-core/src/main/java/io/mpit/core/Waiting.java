package io.mpit.core;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * How a thread waits: it spins, then yields between polls, then {@linkplain Sleepers sleeps}. None of this holds the
 * lock. On a {@linkplain Crowding crowded} core it yields at once.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class Waiting {
    /** About 2 µs of polling, before the clock is first read. */
    private static final int POLLS_PER_CLOCK_READ = 64;

    private static final long NANOS_PER_YIELD = 20_000;
    private static final long MOST_NANOS_PER_YIELD = 320_000;
    private static final int YIELD_BACKOFF = 4;
    private static final long NANOS_PER_SOCKET_CHECK = 50_000;

    /** Up to this many waiters a core, yielding to each other is quicker than parking and being woken. */
    private static final int FEW_WAITERS_PER_CORE = 4;

    /** With more ranks than cores, spinning takes time, or CPU quota, from a rank that has work. */
    private static final int OVERSUBSCRIBED_SPIN_DIVISOR = 10;

    private final Engine engine;
    private final boolean oversubscribed;
    private final int ownCores;
    private final Crowding crowding;
    private final AtomicInteger spinners = new AtomicInteger();

    /** A hint that threads share without ordering. */
    private long socketsChecked;

    Waiting(Engine engine) {
        this.engine = engine;
        int cores = Runtime.getRuntime().availableProcessors();
        oversubscribed = engine.job.localSize() > cores;
        ownCores = Math.max(1, cores / engine.job.localSize());
        crowding = new Crowding(oversubscribed);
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
            } else if (++polls < POLLS_PER_CLOCK_READ && !crowding.isCrowded()) {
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
            if (!maySpin(call, spinners.incrementAndGet())) return false;
            for (long now = start; now - start < limit; ) {
                if (crowding.isCrowded() || now - yielded >= betweenYields) {
                    yielded = crowding.yieldCore(clock);
                    // A message that arrives during a system call is late, so a core that nobody wants is offered less.
                    betweenYields = Math.min(YIELD_BACKOFF * betweenYields, MOST_NANOS_PER_YIELD);
                    if (checkSockets(yielded)) return true;
                }
                for (int polls = crowding.isCrowded() ? 1 : POLLS_PER_CLOCK_READ; polls > 0; polls--) {
                    if ((engine.hasWork() && progress(call)) || call.isSatisfied(request)) {
                        call.showWorking();
                        return true;
                    }
                    Thread.onSpinWait();
                }
                now = crowding.isCrowded() ? clock.now() : clock.read();
                // Now, so that the message will not find this still to be done, and in cold memory.
                if (now - start >= NANOS_PER_YIELD) clock.settle();
            }
            return false;
        } finally {
            spinners.decrementAndGet();
        }
    }

    /** Many threads, or virtual ones, are better served by one that polls for all. */
    private boolean maySpin(Call call, int spinning) {
        return spinning <= ownCores
                || (!call.thread.isVirtual() && spinning + engine.sleepers.count() <= FEW_WAITERS_PER_CORE * ownCores);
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
