package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is known about one run. {@link Reports} makes one; the exporters show it.
 *
 * @param nanos how long the run was recorded
 * @param traced whether there was a trace; without one the wait states are estimated from samples
 * @param findings the costliest first
 * @param notes what a reader must know to trust the figures
 * @param waitStates those that matter, the longest first
 * @param minorWaitStates all the others
 * @param criticalPath the parts of the chain of work that set the run's length; empty without a trace
 */
public record Report(
        String folder,
        String job,
        int ranks,
        long nanos,
        boolean traced,
        long droppedEvents,
        List<Finding> findings,
        List<String> notes,
        List<WaitState> waitStates,
        List<WaitState> minorWaitStates,
        List<PathPart> criticalPath,
        List<JobProfile.Pair> traffic,
        Timeline timeline,
        @Nullable JobProfile profile) {

    /** Returns how many point-to-point messages were sent. */
    public long messages() {
        return traffic.stream().mapToLong(JobProfile.Pair::messages).sum();
    }

    /** Returns how many bytes those messages held. */
    public long bytes() {
        return traffic.stream().mapToLong(JobProfile.Pair::bytes).sum();
    }

    /**
     * The time that one rank lost to another, or with a {@code causeRank} of -1 to none in particular.
     *
     * <p>Only a trace gives the components after {@code nanos}; without one they are 0, -1 and empty.
     *
     * @param count how many calls waited
     * @param rootCauseRank the rank that was busy while {@code causeRank} waited in turn
     * @param site the line that waited most, as in a stack trace
     */
    public record WaitState(
            String kind,
            int rank,
            int causeRank,
            long nanos,
            long count,
            int rootCauseRank,
            String operation,
            String site,
            String region) {}

    /** The time for which the critical path ran on one rank, in one region (empty for none). */
    public record PathPart(int rank, String region, long nanos) {}

    /** When each rank waited, in steps of one length. */
    public record Timeline(long stepNanos, List<Lane> lanes) {}

    /** The share of each step that one rank spent waiting. */
    public record Lane(int rank, List<Integer> waitingPercent) {}
}
