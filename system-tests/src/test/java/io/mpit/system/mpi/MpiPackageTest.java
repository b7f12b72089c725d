package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Package {@code mpi} on real jobs, a JVM to each rank. */
class MpiPackageTest {
    @TempDir
    Path folder;

    @Test
    void everyCallBehavesOnFourRanks() {
        assertPasses(
                4,
                MessageChecks.class,
                RequestChecks.class,
                CollectiveChecks.class,
                ReductionChecks.class,
                DatatypeChecks.class,
                CommunicatorChecks.class,
                TopologyChecks.class,
                EnvironmentChecks.class,
                MismatchChecks.class,
                HabitChecks.class);
    }

    @Test
    void collectivesWorkOnThreeRanksOverTcp() {
        List<String> tcp = List.of("--set", "comm_transports=tcp");
        assertPasses(3, tcp, CollectiveChecks.class, ReductionChecks.class, TcpChecks.class);
    }

    @Test
    void collectivesWorkOnOneRank() {
        assertPasses(1, CollectiveChecks.class, RequestChecks.class);
    }

    @Test
    void callsLeaveNothingBehind() {
        assertPasses(2, FootprintChecks.class);
    }

    @Test
    void initAndFinalizeHappenOnceOnAnyThreadAndToolsMayCallBetweenThem() {
        Result job = run(2, List.of("--tool", WorldTool.class.getName()), Lifecycle.class, "a", "b c");
        assertThat(job.succeeded().lines())
                .containsExactlyInAnyOrder("rank 0 sum 3", "rank 1 sum 3", "finalized", "finalized");
    }

    @Test
    void anErrorEndsTheJobByDefault() {
        Result job = run(2, Failing.class, "send").exitedWith(MPI.ERR_RANK);
        assertThat(job.lines()).containsExactly("before");
        assertThat(job.err())
                .containsPattern("MPI_ERR_RANK: Comm.send on rank 1: .*77.*; called from .*\\(Failing.java:\\d+\\)")
                .doesNotContain("\tat ");
    }

    @Test
    void callingAFatalHandlerEndsTheJob() {
        assertThat(run(2, Failing.class, "handler").exitedWith(MPI.ERR_IO).err())
                .contains("MPI_ERR_IO: Comm.callErrhandler on rank 1");
    }

    @Test
    void abortEndsTheJobWithItsCode() {
        assertThat(run(2, Failing.class, "abort").exitedWith(42).err()).contains("rank 1", "abort");
    }

    @Test
    void aSourceFileCanCacheItsOwnClassesAsAttributes() throws IOException {
        Path source = Files.writeString(folder.resolve("Cache.java"), """
                import static mpi.MPI.*;
                import java.nio.*;
                import java.util.*;
                import mpi.*;

                public class Cache {
                    record Note(String text) implements java.io.Serializable {}

                    public static void main(String[] args) throws MPIException {
                        Init(args);
                        int key = Comm.createKeyval();
                        COMM_WORLD.setAttr(key, List.of(new Note("kept")));
                        System.out.println(COMM_WORLD.getAttr(key));
                        Finalize();
                    }
                }
                """);
        Result job = new MpitCommand(folder).command("run", "-n", 1, source).run();
        assertThat(job.succeeded().lines()).containsExactly("[Note[text=kept]]");
    }

    private void assertPasses(int ranks, Class<?>... suites) {
        assertPasses(ranks, List.of(), suites);
    }

    private void assertPasses(int ranks, List<String> options, Class<?>... suites) {
        List<Class<?>> all = List.of(suites);
        assertThat(run(
                                ranks,
                                options,
                                Checks.class,
                                all.stream().map(Class::getName).toArray())
                        .succeeded()
                        .lines())
                .isEqualTo(all.stream()
                        .flatMap(suite -> Checks.checksOf(suite).stream())
                        .map(Checks::nameOf)
                        .toList());
    }

    private Result run(int ranks, Class<?> main, Object... arguments) {
        return run(ranks, List.of(), main, arguments);
    }

    /** The programs use AssertJ, so they get the whole class path. */
    private Result run(int ranks, List<String> options, Class<?> main, Object... arguments) {
        List<String> java = List.of("-ea", "-cp", System.getProperty("java.class.path"), main.getName());
        return new MpitCommand(folder)
                .command("run", "-n", ranks, options, java, List.of(arguments))
                .run();
    }
}
