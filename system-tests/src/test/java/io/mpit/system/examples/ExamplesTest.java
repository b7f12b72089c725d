package io.mpit.system.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.examples.HaloSolver;
import io.mpit.examples.KMeans;
import io.mpit.examples.MasterWorkers;
import io.mpit.examples.SampleSort;
import io.mpit.testing.MpitCommand;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example programs. Where a program has a C twin, the checksum is the one that the twin prints under Open MPI. */
class ExamplesTest {
    @TempDir
    Path folder;

    @Test
    void theSolverMatchesASerialRunWithUnevenWork() {
        assertAnswer("solver", -6736214624995403820L, run(3, HaloSolver.class, "--uneven", 100, 120));
    }

    @Test
    void workersDrawEveryRow() {
        assertAnswer("workers", 1320266120793369174L, run(3, MasterWorkers.class, 64, 200, 100));
    }

    @Test
    void theSampleSortOrdersAllKeys() {
        assertAnswer("sort", 5407586877815441651L, run(3, SampleSort.class, 10_001, 2));
    }

    @Test
    void kMeansMatchesASerialRun() {
        assertThat(run(2, KMeans.class, 5_000, 4)).contains("kmeans_check ok");
    }

    @Test
    void aBadArgumentGetsTheUsageLineOnce() {
        var job = new MpitCommand(folder).run(2, HaloSolver.class, "--even").run();
        assertThat(job.exitedWith(2).errLines())
                .containsOnlyOnce("usage: HaloSolver [--uneven] [--quiet] [SIZE [STEPS]]");
    }

    private List<String> run(int ranks, Class<?> program, Object... arguments) {
        return new MpitCommand(folder)
                .run(ranks, program, arguments)
                .run()
                .succeeded()
                .lines();
    }

    private static void assertAnswer(String program, long checksum, List<String> lines) {
        assertThat(lines)
                .satisfiesExactly(
                        line -> assertThat(line).matches(program + "_seconds \\d+\\.\\d+"),
                        line -> assertThat(line).matches(program + "_library_seconds \\d+\\.\\d+"),
                        line -> assertThat(line).isEqualTo(program + "_checksum " + checksum),
                        line -> assertThat(line).isEqualTo(program + "_check ok"));
    }
}
