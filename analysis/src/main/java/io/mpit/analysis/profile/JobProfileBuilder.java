package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.Slice;
import io.mpit.sampler.profile.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes a job's profiles one at a time, in the order of their ranks, and keeps only their sums. */
final class JobProfileBuilder {
    /** Some 140 years of ranks' time. Below it, no sum here or in a report can overflow. */
    private static final double MOST_LOAD = 0x1p62;

    private final List<RankTally> ranks = new ArrayList<>();
    private final Split.Sum time = new Split.Sum();
    private final Sites callSites = new Sites();
    private final Sites hotLines = new Sites();
    private final Regions regions = new Regions();
    private final Operations operations = new Operations();
    private final Variables variables = new Variables();
    private final Map<WaitKey, Long> waits = new LinkedHashMap<>();
    private final Map<Long, JobProfile.Communicator> communicators = new LinkedHashMap<>();
    private @Nullable Profile first;
    private long longestNanos;
    private double endNanos;
    private double load;

    private record WaitKey(Activity cause, int rank, int peer) {}

    boolean isEmpty() {
        return first == null;
    }

    void add(Profile profile) {
        if (first == null) first = profile;
        load += load(profile);
        if (load > MOST_LOAD) throw new ArithmeticException("its times and counts add up to more than can be held");
        int rank = profile.origin().rank();
        List<Slice> slices = RankTally.communicating(profile);
        ranks.add(new RankTally(profile, slices));
        for (Slice slice : slices) {
            time.add(slice.activity(), slice.nanos());
            (slice.activity() == Activity.COMPUTING ? hotLines : callSites).add(rank, slice);
            if (slice.activity().isWaiting()) {
                waits.merge(new WaitKey(slice.activity(), rank, slice.peer()), slice.nanos(), Long::sum);
            }
        }
        profile.slices().forEach(regions::add);
        profile.regions().forEach(regions::add);
        profile.operations().forEach(operations::add);
        variables.add(profile);
        profile.objects("communicator").ifPresent(this::addCommunicators);
        longestNanos = Math.max(longestNanos, profile.span().nanos());
        Values ends = profile.intervalEnds();
        if (ends.size() > 0) endNanos = Math.max(endNanos, ends.get(ends.size() - 1));
    }

    JobProfile build() {
        if (first == null) throw new IllegalArgumentException("there is no profile to sum up");
        return new JobProfile(
                first.origin().job(),
                first.origin().program(),
                first.origin().size(),
                first.span().start(),
                longestNanos,
                time.split(),
                ranks.stream().map(rank -> rank.rank(endNanos)).toList(),
                callSites.sorted(ranks.size()),
                hotLines.sorted(ranks.size()),
                regions.flatten(),
                operations.sorted(),
                longestWaitsFirst(),
                ranks.stream().flatMap(rank -> rank.pairs().stream()).toList(),
                communicators.values().stream()
                        .filter(communicator -> communicator.messages() > 0)
                        .sorted(Comparator.comparingLong(communicator -> -communicator.bytes()))
                        .toList(),
                variables.distributions(),
                variables.variables(endNanos),
                Curve.stepFor(endNanos),
                Collections.unmodifiableMap(new TreeMap<>(first.settings())));
    }

    private static double load(Profile profile) {
        double sum = (double) profile.span().starvedNanos();
        for (Slice slice : profile.slices()) sum += (double) slice.nanos() + (double) slice.samples();
        for (Profile.Region region : profile.regions()) sum += (double) region.nanos() + (double) region.calls();
        for (Profile.Operation each : profile.operations()) sum += (double) each.nanos() + count(each.durations());
        for (Profile.HistogramSeries each : profile.histograms()) {
            for (List<Profile.Bucket> interval : each.intervals()) sum += count(interval);
        }
        return sum;
    }

    private static double count(List<Profile.Bucket> buckets) {
        double count = 0;
        for (Profile.Bucket bucket : buckets) count += (double) bucket.count();
        return count;
    }

    private List<JobProfile.Wait> longestWaitsFirst() {
        return waits.entrySet().stream()
                .sorted(Map.Entry.<WaitKey, Long>comparingByValue().reversed())
                .map(wait -> {
                    WaitKey key = wait.getKey();
                    return new JobProfile.Wait(key.cause(), key.rank(), key.peer(), wait.getValue());
                })
                .toList();
    }

    private void addCommunicators(Profile.ObjectTable table) {
        for (Profile.ObjectRow row : table.rows()) {
            long messages = (long) table.total(row, "comm_messages_sent");
            long bytes = (long) table.total(row, "comm_bytes_sent");
            communicators.merge(
                    row.key(),
                    new JobProfile.Communicator(row.name(), 1, messages, bytes),
                    (sum, _) -> new JobProfile.Communicator(
                            sum.name(), sum.ranks() + 1, sum.messages() + messages, sum.bytes() + bytes));
        }
    }
}
