package io.mpit.job;

/** Hears that another rank is gone, so that waiting for it can be an error and not a hang. */
@FunctionalInterface
public interface RankEndListener {
    /**
     * Called at most once for a rank, on any thread. It must return quickly, and must not call the job. What the rank
     * sent before it ended may still be on its way.
     *
     * @param orderly whether the rank had closed its {@link Job}
     * @param cause words to follow "rank 3", such as "exited with status 1"
     */
    void rankEnded(int rank, boolean orderly, String cause);
}
