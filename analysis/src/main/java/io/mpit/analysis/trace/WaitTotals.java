package io.mpit.analysis.trace;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up waits by kind, rank and cause. */
final class WaitTotals {
    private final Map<Key, Total> totals = new HashMap<>();

    private record Key(int rank, int causeRank, WaitState.Kind kind) {}

    private record Place(String operation, String site, String region) {}

    private static final class Total {
        final Tally<Integer> rootCauses = new Tally<>();
        final Tally<Place> places = new Tally<>();
        long nanos;
        long count;
        long longestNanos;
    }

    /** Counts the time from {@code fromNanos} until the cause. */
    void add(WaitState.Kind kind, Call call, Call.Cause cause, long fromNanos) {
        long nanos = cause.nanos() - fromNanos;
        Total total = totals.computeIfAbsent(new Key(call.rank, cause.rank(), kind), _ -> new Total());
        if (total.count++ == 0) total.rootCauses.add(cause.rank(), 0);
        total.nanos += nanos;
        total.longestNanos = Math.max(total.longestNanos, nanos);
        total.places.add(new Place(call.operation, call.site, call.region), nanos);
        cause.path().blame(fromNanos, total.rootCauses);
    }

    /** Returns every total, worst first. */
    List<WaitState> toWaitStates() {
        return totals.entrySet().stream()
                .map(entry -> waitState(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(WaitState::nanos)
                        .reversed()
                        .thenComparing(WaitState::kind)
                        .thenComparingInt(WaitState::rank)
                        .thenComparingInt(WaitState::causeRank))
                .toList();
    }

    private static WaitState waitState(Key key, Total total) {
        Place place = total.places.largest();
        return new WaitState(
                key.kind,
                key.rank,
                key.causeRank,
                total.nanos,
                total.count,
                total.longestNanos,
                total.rootCauses.largest(),
                place.operation,
                place.site,
                place.region);
    }
}
