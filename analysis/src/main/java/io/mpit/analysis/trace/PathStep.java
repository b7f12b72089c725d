package io.mpit.analysis.trace;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The last step of a chain of work: a rank was busy from one time to another, after the steps before it. Chains share
 * their beginnings, and old steps are folded into totals, so a chain's memory is bounded however long the job.
 */
final class PathStep {
    /** How many steps a chain keeps apart, at least, for {@link #blame}. */
    private static final int RECENT_STEPS = 128;

    private final Holder holder;
    private final long fromNanos;
    private final long toNanos;

    private @Nullable PathStep previous;

    /** Once folded: the totals of all steps before this one. */
    private Map<Holder, Long> earlier = Map.of();

    /** No fewer than the steps that are linked before this one. */
    private int depth;

    record Holder(int rank, String region) {}

    PathStep(@Nullable PathStep previous, Holder holder, long fromNanos, long toNanos) {
        this.previous = previous;
        this.holder = holder;
        this.fromNanos = fromNanos;
        this.toNanos = toNanos;
        if (previous != null) {
            if (previous.depth >= 2 * RECENT_STEPS) previous.foldOldSteps();
            depth = previous.depth + 1;
        }
    }

    long toNanos() {
        return toNanos;
    }

    private void foldOldSteps() {
        PathStep oldest = this;
        for (depth = 0; depth < RECENT_STEPS && oldest.previous != null; depth++) oldest = oldest.previous;
        if (oldest.previous != null) {
            oldest.earlier = oldest.previous.totals();
            oldest.previous = null;
        }
    }

    private Map<Holder, Long> totals() {
        Map<Holder, Long> totals = new HashMap<>();
        for (PathStep step = this; step != null; step = step.previous) {
            totals.merge(step.holder, step.toNanos - step.fromNanos, Long::sum);
            step.earlier.forEach((earlierHolder, nanos) -> totals.merge(earlierHolder, nanos, Long::sum));
        }
        return totals;
    }

    /** Charges each rank with the time that it held this chain since a moment. */
    void blame(long sinceNanos, Tally<Integer> ranks) {
        for (PathStep step = this; step != null && step.toNanos > sinceNanos; step = step.previous) {
            ranks.add(step.holder.rank, step.toNanos - Math.max(step.fromNanos, sinceNanos));
        }
    }

    CriticalPath toCriticalPath() {
        return new CriticalPath(totals().entrySet().stream()
                .filter(total -> total.getValue() > 0)
                .map(total -> new CriticalPath.Share(total.getKey().rank, total.getKey().region, total.getValue()))
                .sorted(Comparator.comparingLong(CriticalPath.Share::nanos)
                        .reversed()
                        .thenComparingInt(CriticalPath.Share::rank)
                        .thenComparing(CriticalPath.Share::region))
                .toList());
    }
}
