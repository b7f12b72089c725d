package io.mpit.analysis.hang;

import java.util.List;

/**
 * A thread that sleeps in a call.
 *
 * @param anySuffices whether the call returns once one of the waits is over, rather than all
 * @param waits at least one
 */
public record BlockedThread(long javaId, boolean anySuffices, List<Wait> waits) {
    /** The call that it is in. A wait for nothing but a non-blocking collective goes by the name of that. */
    public String operation() {
        return waits.stream()
                .filter(wait -> wait.instance() == 0)
                .findFirst()
                .orElse(waits.getFirst())
                .operation();
    }

    /** When the oldest wait began, on the rank's clock. */
    public long sinceNanos() {
        long since = waits.getFirst().envelope().sinceNanos();
        for (Wait wait : waits) {
            if (wait.envelope().sinceNanos() - since < 0) {
                since = wait.envelope().sinceNanos();
            }
        }
        return since;
    }
}
