package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is kept of one rank's profile until the whole job has been read. */
final class RankTally {
    private final Profile.Origin origin;
    private final Profile.Span span;
    private final Split.Sum time = new Split.Sum();
    private final Map<String, Split.Sum> threads = new TreeMap<>();
    private final Curve waiting = new Curve(Profile.Fold.SUM);
    private final List<JobProfile.Pair> pairs = new ArrayList<>();
    private final JobProfile.@Nullable Site hotLine;
    private final long messagesSent;
    private final long bytesSent;
    private final long messagesReceived;
    private final long bytesReceived;

    /** Takes a profile, and those of its slices that {@link #communicating} gave. */
    RankTally(Profile profile, List<Slice> slices) {
        origin = profile.origin();
        span = profile.span();
        for (Slice slice : profile.slices()) {
            threads.computeIfAbsent(slice.thread(), _ -> new Split.Sum()).add(slice.activity(), slice.nanos());
        }
        Sites lines = new Sites();
        for (Slice slice : slices) {
            time.add(slice.activity(), slice.nanos());
            if (slice.activity() == Activity.COMPUTING && slice.site().isPresent()) lines.add(origin.rank(), slice);
        }
        hotLine = lines.sorted(1).stream().findFirst().orElse(null);
        for (Profile.Series series : profile.series()) {
            if (series.name().equals("comm_wait_time")) waiting.add(profile.intervalEnds(), series.points());
        }
        profile.objects("peer").ifPresent(this::addPeers);
        messagesSent = (long) profile.total("comm_messages_sent");
        bytesSent = (long) profile.total("comm_bytes_sent");
        messagesReceived = (long) profile.total("comm_messages_received");
        bytesReceived = (long) profile.total("comm_bytes_received");
    }

    /**
     * Returns the slices of the threads that were seen in the library, or all if none was. A main thread that only
     * joins its workers would otherwise pass for one that computes all the time.
     */
    static List<Slice> communicating(Profile profile) {
        Set<String> threads = profile.slices().stream()
                .filter(slice -> slice.activity() != Activity.COMPUTING)
                .map(Slice::thread)
                .collect(Collectors.toSet());
        return profile.slices().stream()
                .filter(slice -> threads.isEmpty() || threads.contains(slice.thread()))
                .toList();
    }

    List<JobProfile.Pair> pairs() {
        return pairs;
    }

    JobProfile.Rank rank(double jobEndNanos) {
        Split split = time.split();
        Optional<JobProfile.Pair> awaited = pairs.stream()
                .filter(pair -> pair.waitNanos() > 0)
                .max(Comparator.comparingLong(JobProfile.Pair::waitNanos));
        return new JobProfile.Rank(
                origin.rank(),
                origin.host(),
                origin.pid(),
                span.nanos(),
                span.starvedNanos(),
                span.complete(),
                split,
                threads.entrySet().stream()
                        .map(thread -> new JobProfile.ThreadTime(
                                thread.getKey(), thread.getValue().split()))
                        .toList(),
                messagesSent,
                bytesSent,
                messagesReceived,
                bytesReceived,
                awaited.map(JobProfile.Pair::to).orElse(Slice.NO_PEER),
                awaited.map(JobProfile.Pair::waitNanos).orElse(0L),
                hotLine,
                waitingPercent(jobEndNanos, Math.max(1, (double) split.nanos() / Math.max(1, span.nanos()))));
    }

    private void addPeers(Profile.ObjectTable peers) {
        for (Profile.ObjectRow row : peers.rows()) {
            long messages = (long) peers.total(row, "comm_peer_messages_sent");
            long waitNanos = (long) peers.total(row, "comm_peer_wait_time");
            if (row.key() < 0 || row.key() >= origin.size() || (messages == 0 && waitNanos == 0)) continue;
            long bytes = (long) peers.total(row, "comm_peer_bytes_sent");
            pairs.add(new JobProfile.Pair(origin.rank(), (int) row.key(), messages, bytes, waitNanos));
        }
    }

    /** A wait is counted when it ends, so what does not fit into that step goes to the steps before it. */
    private List<Integer> waitingPercent(double jobEndNanos, double threadCount) {
        double[] nanos = waiting.upTo(jobEndNanos);
        long stepNanos = Curve.stepFor(jobEndNanos);
        Integer[] percent = new Integer[nanos.length];
        double carried = 0;
        for (int i = nanos.length - 1; i >= 0; i--) {
            double room = threadCount * Math.min((double) stepNanos, jobEndNanos - (double) i * stepNanos);
            carried += nanos[i];
            double here = Math.min(carried, room);
            carried -= here;
            percent[i] = (int) Math.round(100 * here / room);
        }
        return Arrays.asList(percent);
    }
}
