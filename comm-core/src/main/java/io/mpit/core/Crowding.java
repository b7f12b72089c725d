package io.mpit.core;

/**
 * Whether other threads want a waiter's core. That is learnt, not configured: a yield that takes long means that one
 * did, and the core counts as crowded until yields come straight back again. Threads share it as a hint, with no lock.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class Crowding {
    private static final long CONTENDED_YIELD_NANOS = 2_000;

    /** With cold caches even a yield to nobody takes microseconds; a rank that shares the core spins for longer. */
    private static final long FIRST_CONTENDED_YIELD_NANOS = 10_000;

    /** A turn this long went to other work, not to a rank that is talking to this one, and yielding to it gains nothing. */
    private static final long STRANGERS_TURN_NANOS = 500_000;

    /** How many quick yields in a row show that the core is this thread's own again. */
    private static final int CALM_YIELDS = 16;

    private final boolean oversubscribed;
    private int yieldsUntilCalm;

    /** @param oversubscribed whether the machine has more ranks than cores */
    Crowding(boolean oversubscribed) {
        this.oversubscribed = oversubscribed;
    }

    boolean isCrowded() {
        return yieldsUntilCalm > 0;
    }

    /** Offers the core to others, and returns the time at which it came back. */
    long yieldCore(WaitClock clock) {
        long before = clock.now();
        Thread.yield();
        long after = clock.read();
        long away = after - before;
        if (away > STRANGERS_TURN_NANOS && !oversubscribed) {
            yieldsUntilCalm = 0;
        } else if (away > (isCrowded() || oversubscribed ? CONTENDED_YIELD_NANOS : FIRST_CONTENDED_YIELD_NANOS)) {
            yieldsUntilCalm = CALM_YIELDS;
        } else if (isCrowded()) {
            yieldsUntilCalm--;
        }
        return after;
    }
}
