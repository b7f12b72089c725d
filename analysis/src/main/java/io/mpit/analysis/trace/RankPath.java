package io.mpit.analysis.trace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The chain of work that led to what a rank is doing now. Carrying it forward with each message gives the critical
 * path in one pass, where the usual method walks the whole trace backwards.
 */
final class RankPath {
    /** A program may put a counter in its regions' names. */
    private static final int MAX_REGIONS = 64;

    private final int rank;
    private final Map<String, PathStep.Holder> holders = new HashMap<>();
    private final PathStep.Holder otherRegions;

    private PathStep.Holder holder;
    private @Nullable PathStep before;
    private long sinceNanos;
    private boolean recording;

    RankPath(int rank) {
        this.rank = rank;
        this.otherRegions = new PathStep.Holder(rank, "(other regions)");
        this.holder = new PathStep.Holder(rank, "");
    }

    /** Returns the chain up to a time. Time in a pause is on no chain. */
    PathStep upTo(long nanos) {
        return new PathStep(before, holder, sinceNanos, recording ? Math.max(sinceNanos, nanos) : sinceNanos);
    }

    /** The rank waited for another, so from now on it continues that one's chain. */
    void continueFrom(PathStep step) {
        before = step;
        sinceNanos = step.toNanos();
    }

    void inRegion(String region, long nanos) {
        continueFrom(upTo(nanos));
        holder = holders.size() < MAX_REGIONS
                ? holders.computeIfAbsent(region, name -> new PathStep.Holder(rank, name))
                : holders.getOrDefault(region, otherRegions);
    }

    void resume(long nanos) {
        recording = true;
        sinceNanos = Math.max(sinceNanos, nanos);
    }

    void pause(long nanos) {
        continueFrom(upTo(nanos));
        recording = false;
    }

    boolean isRecording() {
        return recording;
    }
}
