package io.mpit.system.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.system.messages.TroubledJob.Layout;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each round is a job that is stopped, watched and retuned, and then meets one of the {@link Ending endings}. It must
 * give the right answer or a clear error, and leave nothing behind. {@code -Dfaults.rounds=N} runs more rounds, and
 * {@code -Dfaults.seed=S} starts them at another seed.
 */
@Execution(ExecutionMode.CONCURRENT)
class FaultRunTest {
    private enum Ending {
        FINISH,
        KILL,
        CUT,
        KILL_DURING_INIT,
        KILL_DURING_FINALIZE,
        CUT_AND_MENDED
    }

    private static final List<Ending> ENDINGS = List.of(Ending.values());

    static LongStream seeds() {
        long first = Long.getLong("faults.seed", 0);
        return LongStream.range(first, first + Long.getLong("faults.rounds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aJobEndsRightOrWithAClearError(long seed, @TempDir Path folder) throws IOException, InterruptedException {
        SplittableRandom random = new SplittableRandom(seed);
        Ending ending = ENDINGS.get(Math.floorMod(seed, ENDINGS.size()));
        boolean cuts = ending == Ending.CUT || ending == Ending.CUT_AND_MENDED;
        List<Layout> layouts = cuts ? List.of(Layout.TCP, Layout.MIXED) : List.of(Layout.values());
        Layout layout = layouts.get(random.nextInt(layouts.size()));
        int ranks = layout == Layout.MIXED ? 3 : random.nextInt(2, 4);
        List<String> options = List.of(
                "--set=comm_tcp_timeout=2s",
                "--set=comm_tcp_links=" + (random.nextBoolean() ? 1 : random.nextInt(2, 6)),
                "--set=comm_tcp_delay_seed=" + (random.nextInt(4) == 0 ? seed : 0),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1");
        try (NetworkNamespace network = new NetworkNamespace();
                TroubledJob job = new TroubledJob(folder, network, random.nextLong(), layout, ranks, options)) {
            try {
                if (ending != Ending.KILL_DURING_INIT) {
                    job.awaitInit();
                    for (int i = 0; i < 8; i++) job.disturb();
                }
                job.assertNothingWentWrongOrIsLeft(end(ending, job, network, ranks));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("round " + seed + ", " + ending + ": " + job + "\n" + job.running.err(), e);
            }
        }
    }

    private static Result end(Ending ending, TroubledJob job, NetworkNamespace network, int ranks)
            throws InterruptedException {
        return switch (ending) {
            case FINISH -> finished(job.finish(), ranks);
            case KILL, KILL_DURING_INIT -> killed(job.killOne(), job.running.await());
            case KILL_DURING_FINALIZE -> {
                job.running.send(Traffic.Instruction.FINISH.name());
                job.running.awaitLine("finished");
                int rank = job.killOne();
                Result result = job.running.await();
                yield result.status() == 0 ? finished(result, ranks) : killed(rank, result);
            }
            case CUT -> {
                network.ip("link", "set", "lo", "down");
                yield cut(job.running.await());
            }
            case CUT_AND_MENDED -> {
                network.ip("link", "set", "lo", "down");
                network.ip("link", "set", "lo", "up");
                Result result = job.finish();
                yield result.status() == 0 ? finished(result, ranks) : cut(result);
            }
        };
    }

    private static Result finished(Result result, int ranks) {
        assertThat(result.succeeded().err()).isEmpty();
        assertThat(result.lines())
                .filteredOn(line -> line.startsWith("finished"))
                .hasSize(ranks);
        return result;
    }

    private static Result killed(int rank, Result result) {
        assertThat(result.exitedWith(137).err()).contains("mpit: rank " + rank + " was killed by signal 9");
        return result;
    }

    private static Result cut(Result result) {
        assertThat(result.status()).as("%s", result).isNotZero();
        assertThat(result.err()).containsPattern("rank \\d has failed");
        return result;
    }
}
