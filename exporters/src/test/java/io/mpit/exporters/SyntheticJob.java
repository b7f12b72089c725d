package io.mpit.exporters;

import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Frame;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Slice;
import io.mpit.sampler.profile.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The profiles of a made-up solver on a square grid of ranks. A patch of the grid has more work, and more as time goes
 * on.
 *
 * @param name of the job, and of a thread, a region, a communicator and a source file
 */
public record SyntheticJob(int side, String name) {
    /** Holds whatever could break out of a page, a cell, a line, a stack or a terminal. */
    public static final String HOSTILE_NAME =
            "=1+1, \"a\";b\n</script><script>window.attacked=1</script><!-- <img src=x onerror=attacked=1>\033[2J";

    public static final int INTERVALS = 128;
    public static final long INTERVAL_NANOS = 100_000_000;
    public static final long MESSAGES_PER_PEER = 12_800;
    public static final long MESSAGE_BYTES = 16_384;

    private static final long NANOS = INTERVALS * INTERVAL_NANOS;

    /** Returns the rank with the most work. */
    public int busiest() {
        return side * (side * 5 / 8) + side / 3;
    }

    /** Writes every rank's profile. */
    public ProfileFolder write(Path folder) throws IOException {
        ProfileFolder profiles = new ProfileFolder(folder);
        for (int rank = 0; rank < side * side; rank++) profiles.write(profile(rank));
        return profiles;
    }

    private Profile profile(int rank) {
        Random noise = new Random(31L * rank * rank + 7);
        double distance =
                Math.hypot(rank % side - busiest() % side, Math.floorDiv(rank, side) - Math.floorDiv(busiest(), side));
        double extra = Math.exp(-Math.pow(distance / (side / 7.0), 2));
        Values waiting = over(i -> {
            double growth = Math.min(1, 0.1 + 1.6 * i / INTERVALS);
            return INTERVAL_NANOS * (0.02 + 0.6 * growth * (1 - extra) + 0.05 * noise.nextDouble());
        });
        long waitNanos = (long) waiting.stream().sum();
        List<Integer> peers = neighbours(rank);
        double sent = (double) MESSAGES_PER_PEER * peers.size();
        return new Profile(
                new Profile.Origin(
                        name, "k3x9", rank, side * side, "node" + rank / 16, 1000L + rank, "com.example.Ocean"),
                new Profile.Span(Instant.parse("2027-01-04T09:30:00Z"), NANOS, 0, true),
                Map.of("comm_eager_limit", "65536", "note", name),
                slices(peers, waitNanos),
                List.of(new Profile.Region(List.of(name), MESSAGES_PER_PEER, NANOS)),
                List.of(
                        operation("waitall", waitNanos * 2 / 3, MESSAGES_PER_PEER),
                        operation("allreduce", waitNanos / 3, INTERVALS)),
                over(i -> (i + 1.0) * INTERVAL_NANOS),
                List.of(
                        new Profile.Series("comm_wait_time", "nanoseconds", Profile.Fold.SUM, waiting),
                        new Profile.Series("comm_messages_sent", "", Profile.Fold.SUM, over(_ -> sent / INTERVALS)),
                        new Profile.Series(
                                "comm_bytes_sent",
                                "bytes",
                                Profile.Fold.SUM,
                                over(_ -> sent * MESSAGE_BYTES / INTERVALS)),
                        new Profile.Series(
                                "comm_unexpected_queue_peak",
                                "",
                                Profile.Fold.MAX,
                                over(i -> Math.rint(extra * i / 30))),
                        new Profile.Series("comm_posted_queue_peak", "", Profile.Fold.MAX, over(_ -> peers.size()))),
                List.of(new Profile.HistogramSeries(
                        "comm_message_size",
                        "bytes",
                        over(i -> (i + 1.0) * INTERVAL_NANOS),
                        IntStream.range(0, INTERVALS)
                                .mapToObj(_ -> List.of(new Profile.Bucket(MESSAGE_BYTES, (long) sent / INTERVALS)))
                                .toList())),
                List.of(
                        peerTable(peers, waitNanos),
                        new Profile.ObjectTable(
                                "communicator",
                                List.of("comm_messages_sent", "comm_bytes_sent"),
                                List.of(new Profile.ObjectRow(name, 0, Values.of(sent, sent * MESSAGE_BYTES))))));
    }

    private List<Slice> slices(List<Integer> peers, long waitNanos) {
        long working = NANOS / 25;
        List<Slice> slices = new ArrayList<>();
        slices.add(slice(Activity.COMPUTING, Slice.NO_PEER, "", "advect", 131, NANOS - waitNanos - working));
        slices.add(slice(Activity.WORKING, Slice.NO_PEER, "Request.waitAll", "exchange", 88, working));
        slices.add(slice(Activity.WAIT_AT_COLLECTIVE, Slice.NO_PEER, "Comm.allReduce", "residual", 152, waitNanos / 3));
        for (int peer : peers) {
            long nanos = waitNanos * 2 / 3 / peers.size();
            slices.add(slice(Activity.LATE_SENDER, peer, "Request.waitAll", "exchange", 88, nanos));
        }
        return slices;
    }

    private Slice slice(Activity activity, int peer, String call, String method, int line, long nanos) {
        List<Frame> stack = List.of(
                new Frame("com.example.Ocean.main", name + ".java", 20, false),
                new Frame("com.example.Ocean." + method, name + ".java", line, false));
        return new Slice(name, List.of(name), activity, peer, call, stack, nanos, nanos / 10_000_000);
    }

    private static Profile.Operation operation(String name, long nanos, long calls) {
        return new Profile.Operation(name, nanos, List.of(new Profile.Bucket(nanos / calls, calls)));
    }

    private static Profile.ObjectTable peerTable(List<Integer> peers, long waitNanos) {
        Values totals = Values.of(
                (double) MESSAGES_PER_PEER,
                (double) MESSAGES_PER_PEER * MESSAGE_BYTES,
                (double) waitNanos / peers.size());
        return new Profile.ObjectTable(
                "peer",
                List.of("comm_peer_messages_sent", "comm_peer_bytes_sent", "comm_peer_wait_time"),
                peers.stream()
                        .map(peer -> new Profile.ObjectRow("rank " + peer, peer, totals))
                        .toList());
    }

    private List<Integer> neighbours(int rank) {
        List<Integer> peers = new ArrayList<>();
        if (rank >= side) peers.add(rank - side);
        if (rank % side > 0) peers.add(rank - 1);
        if (rank % side < side - 1) peers.add(rank + 1);
        if (rank < side * (side - 1)) peers.add(rank + side);
        return peers;
    }

    private static Values over(IntToDoubleFunction point) {
        double[] points = new double[INTERVALS];
        Arrays.setAll(points, point);
        return Values.of(points);
    }
}
