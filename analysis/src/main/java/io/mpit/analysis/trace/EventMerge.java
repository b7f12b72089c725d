package io.mpit.analysis.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Merges the ranks' events by time, as a logical clock across machines. A machine whose next event is the effect of
 * something not yet delivered stands still until it is, and its clock is then set forward if the effect would come
 * first. That corrects offsets and drift alike, and keeps the intervals on each machine otherwise as measured.
 */
final class EventMerge {
    private static final Comparator<MachineClock> BY_NEXT_EVENT = Comparator.comparingLong(MachineClock::nextNanos);

    private final TraceListener listener;
    private final Map<String, MachineClock> clocks = new TreeMap<>();
    private final PriorityQueue<MachineClock> ready = new PriorityQueue<>(BY_NEXT_EVENT);
    private final List<MachineClock> blocked = new ArrayList<>();

    /** Null on one machine, where the clock already puts causes first. */
    private final @Nullable Causes causes;

    EventMerge(List<RankEvents> ranks, Map<String, Long> clockStarts, TraceListener listener) {
        this.listener = listener;
        Map<String, List<RankEvents>> byClock = ranks.stream()
                .collect(Collectors.groupingBy(rank -> rank.header().clock()));
        byClock.forEach(
                (clock, members) -> clocks.put(clock, new MachineClock(members, clockStarts.getOrDefault(clock, 0L))));
        ready.addAll(clocks.values());
        causes = clocks.size() > 1 ? new Causes(ranks) : null;
    }

    /** Delivers one event, and returns whether there was one. */
    boolean deliverNext() throws IOException {
        MachineClock clock = ready.isEmpty() ? releaseEarliest() : ready.remove();
        if (clock == null) return false;
        RankEvents rank = clock.next();
        long nanos = clock.nextNanos();
        rank.deliver(listener, nanos);
        if (causes != null && causes.note(rank, nanos)) retryBlocked();
        if (clock.advance()) schedule(clock);
        return true;
    }

    /** With every machine blocked, some cause was never recorded; the earliest effect is the likeliest orphan. */
    private @Nullable MachineClock releaseEarliest() {
        if (blocked.isEmpty()) return null;
        MachineClock earliest = Collections.min(blocked, BY_NEXT_EVENT);
        blocked.remove(earliest);
        return earliest;
    }

    private void retryBlocked() throws IOException {
        if (blocked.isEmpty()) return;
        List<MachineClock> retried = List.copyOf(blocked);
        blocked.clear();
        for (MachineClock clock : retried) schedule(clock);
    }

    private void schedule(MachineClock clock) throws IOException {
        long earliest = causes == null ? Causes.ANY_TIME : causes.earliestNanos(clock.next());
        if (earliest == Causes.NOT_YET) {
            blocked.add(clock);
        } else {
            clock.holdUntil(earliest);
            ready.add(clock);
        }
    }

    /** Returns where each clock stands now, for a new merge to start from. */
    Map<String, Long> clockStarts() {
        Map<String, Long> starts = new HashMap<>();
        clocks.forEach((name, clock) -> starts.put(name, clock.startNanos()));
        return MachineClock.fromZero(starts);
    }
}
