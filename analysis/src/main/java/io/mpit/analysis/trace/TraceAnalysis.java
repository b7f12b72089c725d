package io.mpit.analysis.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;

/**
 * What a trace says about a job.
 *
 * @param size the number of ranks
 * @param spanNanos from the first rank's start of recording to the last one's end
 * @param waitStates the waits that matter, worst first; none for a balanced program
 * @param minorWaits all the others, worst first
 * @param traffic the pairs that exchanged point-to-point messages, by sender and then receiver
 */
public record TraceAnalysis(
        String job,
        int size,
        long events,
        long spanNanos,
        TraceGaps gaps,
        List<WaitState> waitStates,
        List<WaitState> minorWaits,
        CriticalPath criticalPath,
        List<Traffic> traffic,
        Timeline timeline) {

    /** Less than this is what class loading, the JIT and the scheduler do to any short job. */
    private static final long NOISE_NANOS = 40_000_000;

    /** One wait of this length matters however long the job. */
    private static final long LONG_WAIT_NANOS = 250_000_000;

    /** One part in this many is a share that matters. */
    private static final int SHARE_DIVISOR = 20;

    /** What one rank sent to another. */
    public record Traffic(int sender, int receiver, long messages, long bytes) {}

    private record Group(WaitState.Kind kind, int rank) {
        Group(WaitState wait) {
            this(wait.kind(), wait.rank());
        }
    }

    /**
     * Analyses a trace in one pass.
     *
     * @param progress hears how many of {@link Trace#bytes} have been read, now and then
     */
    public static TraceAnalysis of(Trace trace, LongConsumer progress) throws IOException {
        WaitFinder finder = new WaitFinder(trace.size());
        Trace.Summary summary = trace.read(finder, progress);
        List<WaitState> major = new ArrayList<>();
        List<WaitState> minor = new ArrayList<>();
        separate(finder.waitStates(), finder::recordedNanos, major, minor);
        return new TraceAnalysis(
                trace.job(),
                trace.size(),
                summary.events(),
                summary.spanNanos(),
                summary.gaps(),
                List.copyOf(major),
                List.copyOf(minor),
                finder.criticalPath(),
                finder.traffic(),
                finder.timeline());
    }

    /**
     * A kind of wait matters to a rank if it takes a share of its time, even if many ranks take turns to cause it. Of
     * those, the worst is named, and each other that has a share of the blame.
     */
    private static void separate(
            List<WaitState> worstFirst, IntToLongFunction recordedNanos, List<WaitState> major, List<WaitState> minor) {
        Map<Group, Long> groupNanos = new HashMap<>();
        worstFirst.forEach(wait -> groupNanos.merge(new Group(wait), wait.nanos(), Long::sum));
        Set<Group> seen = new HashSet<>();
        for (WaitState wait : worstFirst) {
            Group group = new Group(wait);
            long total = groupNanos.getOrDefault(group, 0L);
            boolean groupMatters =
                    total >= Math.max(NOISE_NANOS, recordedNanos.applyAsLong(wait.rank()) / SHARE_DIVISOR);
            boolean causeMatters = seen.add(group) || wait.nanos() >= Math.max(NOISE_NANOS, total / SHARE_DIVISOR);
            ((groupMatters && causeMatters) || wait.longestNanos() >= LONG_WAIT_NANOS ? major : minor).add(wait);
        }
    }
}
