package io.mpit.impl.page;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Bounds a reader's retries, since the writer may have stopped or died halfway. */
final class Patience {
    private static final int SPINS = 200;
    private static final long NAP_NANOS = 200_000;

    private long naps;
    private int spins;

    /** It counts naps and not time, so that a reader which is itself kept off the CPU does not give up early. */
    Patience(Duration about) {
        naps = about.toNanos() / NAP_NANOS;
    }

    boolean waitABit() {
        if (spins++ < SPINS) {
            Thread.onSpinWait();
            return true;
        }
        LockSupport.parkNanos(NAP_NANOS);
        return naps-- > 0;
    }
}
