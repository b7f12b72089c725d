package io.mpit.analysis.trace;

import io.mpit.sampler.trace.TraceHeader;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The ranks that share one clock, merged by that clock, and where the clock stands on the job's. */
final class MachineClock {
    /** About two years: the furthest that a rank's start is believed to be from another's. */
    private static final long MAX_SKEW_NANOS = 1L << 56;

    private final PriorityQueue<Member> waiting = new PriorityQueue<>(Comparator.comparingLong(Member::nanos));
    private Member first;
    private long startNanos;

    /** A rank, which began recording {@code lagNanos} after the first on its machine. */
    private record Member(RankEvents events, long lagNanos) {
        long nanos() {
            return lagNanos + events.nanos();
        }
    }

    /** {@code startNanos} is the time on the job's clock at which the first of the ranks began recording. */
    MachineClock(List<RankEvents> ranks, long startNanos) {
        this.startNanos = startNanos;
        long origin = earliest(ranks.stream().map(RankEvents::header).toList()).startNanos();
        for (RankEvents rank : ranks) {
            waiting.add(new Member(rank, Math.clamp(rank.header().startNanos() - origin, 0, MAX_SKEW_NANOS)));
        }
        first = waiting.remove();
    }

    /** Returns when each clock's first rank began, after the first of all, if the machines' times of day are right. */
    static Map<String, Long> startsByTimeOfDay(List<TraceHeader> headers) {
        Map<String, TraceHeader> firsts = new HashMap<>();
        headers.forEach(header -> firsts.merge(header.clock(), header, (a, b) -> earliest(List.of(a, b))));
        Map<String, Long> starts = new HashMap<>();
        firsts.forEach((clock, header) -> starts.put(clock, header.startEpochNanos()));
        return fromZero(starts);
    }

    static Map<String, Long> fromZero(Map<String, Long> starts) {
        long origin = Collections.min(starts.values());
        Map<String, Long> moved = new HashMap<>();
        starts.forEach((clock, start) -> moved.put(clock, Math.clamp(start - origin, 0, MAX_SKEW_NANOS)));
        return moved;
    }

    private static TraceHeader earliest(List<TraceHeader> headers) {
        return Collections.min(headers, (a, b) -> Long.signum(a.startNanos() - b.startNanos()));
    }

    /** Returns the rank whose event comes next. */
    RankEvents next() {
        return first.events;
    }

    /** Returns the time of the next event on the job's clock. */
    long nextNanos() {
        return startNanos + first.nanos();
    }

    /** Sets this clock forward if that is what it takes for the next event to come no sooner than a time. */
    void holdUntil(long jobNanos) {
        if (jobNanos > nextNanos()) startNanos = Math.min(jobNanos - first.nanos(), 2 * MAX_SKEW_NANOS);
    }

    long startNanos() {
        return startNanos;
    }

    /** Moves past the next event, and returns whether any is left. */
    boolean advance() throws IOException {
        boolean more = first.events.advance();
        Member second = waiting.peek();
        if (second == null) return more;
        if (!more || second.nanos() < first.nanos()) {
            waiting.remove();
            if (more) waiting.add(first);
            first = second;
        }
        return true;
    }
}
