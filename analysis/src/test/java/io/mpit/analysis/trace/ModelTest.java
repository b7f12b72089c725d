package io.mpit.analysis.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.analysis.trace.WaitState.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Holds the analysis against a simulation that knows every wait, because it makes them. */
class ModelTest {
    private static final long LATENCY = 1_000;

    private Path directory;

    @BeforeTry
    void makeDirectory() throws IOException {
        directory = Files.createTempDirectory("trace");
    }

    @AfterTry
    void deleteDirectory() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) Files.delete(file);
        }
        Files.delete(directory);
    }

    @Property(tries = 40, seed = "11")
    void findsEveryWaitAndTheCriticalPath(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 7) int size, @ForAll @IntRange(max = 2500) int steps)
            throws IOException {
        List<RankScript> scripts = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) scripts.add(new RankScript(directory, rank, size));
        Simulation job = new Simulation(scripts, new Random(seed), steps);

        TraceAnalysis analysis = TraceAnalysis.of(Trace.open(directory), _ -> {});

        Map<Blame, Long> found = new HashMap<>();
        Stream.concat(analysis.waitStates().stream(), analysis.minorWaits().stream())
                .filter(wait -> wait.kind() != Kind.WRONG_ORDER)
                .forEach(wait -> found.put(new Blame(wait.kind(), wait.rank(), wait.causeRank()), wait.nanos()));
        assertThat(found).isEqualTo(job.waits);
        assertThat(analysis.traffic())
                .hasSameSizeAs(job.sent.keySet())
                .allSatisfy(pair -> assertThat(List.of(pair.messages(), pair.bytes() / 8))
                        .containsOnly(job.sent.get(List.of(pair.sender(), pair.receiver()))));
        assertThat(analysis.criticalPath().nanos()).isEqualTo(analysis.spanNanos());
        long[] path = job.walkBackwards();
        for (int rank = 0; rank < size; rank++) {
            assertThat(analysis.criticalPath().nanos(rank)).isEqualTo(path[rank]);
            assertTimelineAddsUp(analysis.timeline(), job, rank);
        }
    }

    private static void assertTimelineAddsUp(Timeline timeline, Simulation job, int rank) {
        long waiting = 0;
        long all = 0;
        for (int index = 0; index < timeline.bins(); index++) {
            Timeline.Bin bin = timeline.bin(rank, index);
            waiting += bin.waitingNanos();
            all += bin.computingNanos() + bin.workingNanos() + bin.waitingNanos();
        }
        assertThat(timeline.bins()).isLessThanOrEqualTo(512);
        assertThat(all).isEqualTo(job.now[rank]);
        assertThat(waiting)
                .isEqualTo(job.waits.entrySet().stream()
                        .filter(wait -> wait.getKey().rank == rank)
                        .mapToLong(Map.Entry::getValue)
                        .sum());
    }

    @Property(tries = 40, seed = "12")
    void noMessageArrivesBeforeItLeftWhateverTheClocksSay(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 7) int size, @ForAll boolean drifting)
            throws IOException {
        Random random = new Random(seed);
        long[] origins = random.longs(3).toArray();
        long[] errors = random.longs(3, -3_600_000_000_000L, 3_600_000_000_000L).toArray();
        long[] partsPerMillion =
                random.longs(3, drifting ? -200 : 0, drifting ? 200 : 1).toArray();
        List<RankScript> scripts = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) {
            int machine = rank % 3;
            scripts.add(new RankScript(
                    directory,
                    rank,
                    size,
                    "machine-" + machine,
                    nanos -> origins[machine] + nanos + nanos * partsPerMillion[machine] / 1_000_000,
                    errors[machine]));
        }
        Simulation job = new Simulation(scripts, random, 500);

        Map<Message.Id, Long> sends = new HashMap<>();
        List<Long> latencies = new ArrayList<>();
        TraceListener listener = new TraceListener() {
            @Override
            public void sendPosted(TraceThread thread, long nanos, Message message) {
                sends.put(message.id(), nanos);
            }

            @Override
            public void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {
                latencies.add(nanos - sends.get(message.id()));
            }
        };
        Trace.Summary summary = Trace.open(directory).read(listener, _ -> {});

        assertThat(latencies).hasSize(sends.size()).allMatch(latency -> latency > 0);
        long trueSpan = Arrays.stream(job.now).max().orElseThrow();
        assertThat(summary.spanNanos()).isBetween(trueSpan * 99 / 100, trueSpan * 101 / 100);
    }

    private record Blame(Kind kind, int rank, int causeRank) {}

    private record Jump(int rank, long nanos, int causeRank) {}

    /** A random program of work, eager and synchronous messages, and barriers. */
    private static final class Simulation {
        final List<RankScript> scripts;
        final long[] now;
        final Map<Blame, Long> waits = new HashMap<>();
        final Map<List<Integer>, Long> sent = new HashMap<>();
        final List<Jump> jumps = new ArrayList<>();

        Simulation(List<RankScript> scripts, Random random, int steps) throws IOException {
            this.scripts = scripts;
            now = new long[scripts.size()];
            for (int step = 0; step <= steps; step++) {
                // Times differ from rank to rank in their last digit, so there are no ties to break.
                for (int rank = 0; rank < now.length; rank++) {
                    now[rank] = (now[rank] / 10 + 1 + random.nextInt(50_000)) * 10 + rank;
                }
                if (step == steps) break;
                int sender = random.nextInt(now.length);
                int receiver = (sender + 1 + random.nextInt(now.length - 1)) % now.length;
                if (random.nextInt(8) == 0) barrier(step);
                else message(sender, receiver, random.nextBoolean());
            }
            for (int rank = 0; rank < now.length; rank++) scripts.get(rank).end(now[rank]);
        }

        private void message(int sender, int receiver, boolean handshake) throws IOException {
            long sequence = sent.merge(List.of(sender, receiver), 1L, Long::sum);
            waitFor(Kind.LATE_SENDER, receiver, sender);
            if (handshake) waitFor(Kind.LATE_RECEIVER, sender, receiver);
            long received = Math.max(now[sender], now[receiver]) + LATENCY;
            long completed = handshake ? received + LATENCY : now[sender] + 10;
            scripts.get(sender).send(now[sender], completed, receiver, sequence, handshake);
            scripts.get(receiver).receive(now[receiver], received, sender, sequence);
            now[sender] = completed;
            now[receiver] = received;
        }

        private void barrier(int instance) throws IOException {
            int last = lastRank();
            for (int rank = 0; rank < now.length; rank++) {
                waitFor(Kind.WAIT_AT_COLLECTIVE, rank, last);
                scripts.get(rank).collective(now[rank], now[last] + LATENCY, "barrier", instance);
            }
            Arrays.fill(now, now[last] + LATENCY);
        }

        private void waitFor(Kind kind, int rank, int cause) {
            if (now[cause] <= now[rank]) return;
            waits.merge(new Blame(kind, rank, cause), now[cause] - now[rank], Long::sum);
            jumps.add(new Jump(rank, now[cause], cause));
        }

        private int lastRank() {
            int last = 0;
            for (int rank = 0; rank < now.length; rank++) last = now[rank] > now[last] ? rank : last;
            return last;
        }

        /** The critical path by the textbook method. */
        long[] walkBackwards() {
            long[] held = new long[now.length];
            int rank = lastRank();
            long nanos = now[rank];
            for (Jump jump : jumps.reversed()) {
                if (jump.rank == rank && jump.nanos < nanos) {
                    held[rank] += nanos - jump.nanos;
                    rank = jump.causeRank;
                    nanos = jump.nanos;
                }
            }
            held[rank] += nanos;
            return held;
        }
    }
}
