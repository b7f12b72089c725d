package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The profiles of one job's ranks, summed up.
 *
 * @param size how many ranks the job had; {@code ranks} lacks those that left no profile
 * @param nanos the longest time for which a rank was recorded
 * @param time all threads of all ranks together
 * @param callSites the program's calls to the library, the costliest first
 * @param hotLines where the program computes, the costliest first
 * @param regions each region after the one around it
 * @param operations the costliest first
 * @param settings the lowest rank's control variables
 */
public record JobProfile(
        String job,
        String program,
        int size,
        Instant start,
        long nanos,
        Split time,
        List<Rank> ranks,
        List<Site> callSites,
        List<Site> hotLines,
        List<Region> regions,
        List<Operation> operations,
        List<Wait> waits,
        List<Pair> traffic,
        List<Communicator> communicators,
        List<Distribution> distributions,
        List<Variable> variables,
        long stepNanos,
        Map<String, String> settings) {

    /** Reads and sums up a folder of profiles, holding one rank's in memory at a time. */
    public static JobProfile read(ProfileFolder folder) throws IOException {
        JobProfileBuilder builder = new JobProfileBuilder();
        try {
            folder.forEach(builder::add);
        } catch (ArithmeticException e) {
            throw new IOException("the profile in " + folder.path() + " is out of range: " + e.getMessage(), e);
        }
        if (builder.isEmpty()) throw new IOException(folder.path() + " holds no profile; record one with --profile");
        return builder.build();
    }

    /**
     * Sums up profiles of one job.
     *
     * @param profiles at least one, in the order of their ranks
     */
    public static JobProfile of(List<Profile> profiles) {
        JobProfileBuilder builder = new JobProfileBuilder();
        profiles.forEach(builder::add);
        return builder.build();
    }

    /** Returns a variable's total over all ranks, or 0 if there is no such variable. */
    public double total(String name) {
        return variables.stream()
                .filter(variable -> variable.name().equals(name))
                .mapToDouble(Variable::total)
                .sum();
    }

    /** Returns a histogram's percentiles, if it recorded anything. */
    public Optional<Distribution> distribution(String name) {
        return distributions.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    /**
     * One rank.
     *
     * @param nanos how long it was recorded
     * @param time the threads that call the library, together
     * @param waitsMostFor the rank that it waited for longest, which was {@code waitsMostNanos}, or -1
     * @param hotLine where it computes most
     * @param waitingPercent the share of each step of {@code stepNanos} that it spent waiting
     */
    public record Rank(
            int rank,
            String host,
            long pid,
            long nanos,
            long starvedNanos,
            boolean complete,
            Split time,
            List<ThreadTime> threads,
            long messagesSent,
            long bytesSent,
            long messagesReceived,
            long bytesReceived,
            int waitsMostFor,
            long waitsMostNanos,
            @Nullable Site hotLine,
            List<Integer> waitingPercent) {

        /** Returns for how long it did not wait; with several threads, their mean. */
        public double busyNanos() {
            return nanos * (1 - time.share(time.waitingNanos()));
        }
    }

    /** One thread of a rank. */
    public record ThreadTime(String name, Split time) {}

    /**
     * One line of the program, over all ranks.
     *
     * @param id the same for the same line in every report
     * @param location such as {@code Solver.java:42}
     * @param call the library call that it makes, or empty for a line that computes
     * @param region the region in which it spent most time, as {@code outer/inner}, or empty
     * @param ranks how many ranks were seen here
     * @param maxRank the rank that spent most time here, which was {@code maxNanos}
     * @param minNanos the least time that any rank of the job spent here
     */
    public record Site(
            String id,
            String location,
            String method,
            String call,
            String region,
            Split time,
            long samples,
            int ranks,
            long minNanos,
            long maxNanos,
            int maxRank) {

        /** Returns false for the site of all the time that no sample with a stack saw. */
        public boolean hasLine() {
            return !method.equals(Sites.UNSEEN.method());
        }
    }

    /**
     * One region, over all ranks.
     *
     * @param nanos the exact time inside it
     * @param ownNanos the part of that which is outside nested regions
     * @param time its sampled split, nested regions included
     */
    public record Region(List<String> path, long calls, long nanos, long ownNanos, Split time) {}

    /** All calls of one kind, over all ranks. The count and the time are exact, the percentiles to an eighth. */
    public record Operation(String name, long calls, long nanos, long p50Nanos, long p99Nanos, long maxNanos) {}

    /** How long a rank waited for a peer (-1 if for none in particular), for one cause. */
    public record Wait(Activity cause, int rank, int peer, long nanos) {}

    /** What one rank sent to another, and how long it waited for it. */
    public record Pair(int from, int to, long messages, long bytes, long waitNanos) {}

    /** What was sent on one communicator. */
    public record Communicator(String name, int ranks, long messages, long bytes) {}

    /** One histogram, over all ranks; values are as exact as its buckets. */
    public record Distribution(
            String name, String unit, long count, long p50, long p90, long p99, long p999, long max) {}

    /**
     * One variable, over all ranks.
     *
     * @param total the ranks' totals, folded as the variable's intervals are
     * @param points its value in each step of {@code stepNanos}, folded over the ranks in the same way
     */
    public record Variable(
            String name,
            String unit,
            Profile.Fold fold,
            double total,
            double mean,
            double min,
            int minRank,
            double max,
            int maxRank,
            List<Double> points) {}
}
