package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real launchers. They listen on every interface, so they run in a namespace that has only loopback. */
class ClusterTest {
    enum Launcher {
        MPICH,
        OPEN_MPI,
        SLURM_PMI2,
        SLURM_PMIX
    }

    @TempDir
    static Path folder;

    private static @Nullable NetworkNamespace network;
    private static @Nullable Slurm slurm;
    private static MpitCommand mpit;

    @BeforeAll
    static void makeNetwork() {
        network = new NetworkNamespace();
        // The C library resolves no address on a host whose only one is 127.0.0.1.
        network.ip("address", "add", "127.0.0.2/8", "dev", "lo");
        mpit = new MpitCommand(folder);
    }

    @AfterAll
    static void removeNetwork() {
        if (slurm != null) slurm.close();
        if (network != null) network.close();
    }

    @ParameterizedTest
    @EnumSource
    void ranksJoinOneJobThatHasTheLaunchersName(Launcher launcher) throws IOException {
        Result result = under(launcher, 3, java(Exchange.class)).run().succeeded();

        String job = result.lines().getFirst().split(", job ", 2)[1];
        assertThat(result.lines())
                .containsExactlyInAnyOrder(
                        "rank 0 of 3, 3 here, job " + job,
                        "rank 1 of 3, 3 here, job " + job,
                        "rank 2 of 3, 3 here, job " + job);
        assertThat(job)
                .matches(
                        switch (launcher) {
                            case MPICH -> "kvs_.*";
                            case OPEN_MPI -> "(\\d+|prterun-.*), id .*";
                            case SLURM_PMI2, SLURM_PMIX -> "weather, id .*";
                        });
    }

    @ParameterizedTest
    @EnumSource
    void aProgramRuns(Launcher launcher) throws IOException {
        Result result = under(launcher, 2, java(Ring.class)).run().succeeded();

        assertThat(result.lines()).containsExactly("2 ranks add up to 1");
    }

    @ParameterizedTest
    @EnumSource
    void anAbortEndsEveryRank(Launcher launcher) throws IOException {
        Result result = under(launcher, 2, java(Trouble.class, "abort")).run();

        assertThat(result.err()).contains("mpit: ", "42");
        // Slurm cancels the step, and reports that.
        if (launcher == Launcher.MPICH || launcher == Launcher.OPEN_MPI) result.exitedWith(42);
        assertThat(result.status()).as("%s", result).isNotZero();
    }

    @ParameterizedTest
    @EnumSource
    void aRankThatLeavesWithoutFinalizeFailsTheJob(Launcher launcher) throws IOException {
        Result result = under(launcher, 2, java(Trouble.class, "forget")).run();

        assertThat(result.err()).contains("mpit: rank 1 is ending without Finalize");
        assertThat(result.status()).as("%s", result).isNotZero();
    }

    @ParameterizedTest
    @EnumSource
    void aRankThatNeverArrivesIsAnErrorAndNoHang(Launcher launcher) throws IOException {
        Command command = java(Trouble.class, "late").env("MPIT_JOB_JOIN_TIMEOUT", "1s");

        Result result = under(launcher, 2, command).run();

        assertThat(result.err()).contains("rank 0 has waited 1 s in Init, and not all 2 ranks have arrived");
        assertThat(result.status()).as("%s", result).isNotZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"MPICH", "OPEN_MPI"})
    void ranksDoNotOutliveAKilledLauncher(Launcher launcher) throws IOException {
        try (Running job = under(launcher, 2, java(Trouble.class, "hang")).start()) {
            Pids pids = Pids.announcedBy(job, 2);
            pids.children().forEach(child -> Running.signal(child, "KILL"));

            job.signal("KILL");

            pids.awaitAllGone();
        }
    }

    @Test
    void plainSrunIsRefusedAndRunsNoJobsOfOne() throws IOException {
        Result result = srun("none", 2, java(Exchange.class)).run().exitedWith(1);

        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .contains("use srun --mpi=pmi2 or srun --mpi=pmix")
                .doesNotContain("\tat ");
    }

    @Test
    void plainJavaJoinsToo() throws IOException {
        Result result = under(Launcher.MPICH, 2, mpit.adopt(Command.java(Exchange.class)))
                .run()
                .succeeded();

        assertThat(result.lines()).hasSize(2).allMatch(line -> line.contains(" of 2, "));
    }

    private static Command java(Class<?> main, Object... arguments) {
        return mpit.command("java", MpitCommand.program(main), List.of(arguments));
    }

    private static Command under(Launcher launcher, int size, Command rank) throws IOException {
        return switch (launcher) {
            case MPICH ->
                network.enter(rank.under(
                        Programs.require("mpiexec.mpich"), "-launcher", "fork", "-hosts", "127.0.0.1", "-n", size));
            case OPEN_MPI ->
                network.enter(rank.under(
                        Programs.require("mpirun.openmpi"),
                        List.of("--mca", "oob_tcp_if_include", "lo"),
                        List.of("--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-np", size)));
            case SLURM_PMI2 -> srun("pmi2", size, rank);
            case SLURM_PMIX -> srun("pmix", size, rank);
        };
    }

    private static Command srun(String plugin, int size, Command rank) throws IOException {
        Path srun = Programs.require("srun");
        if (slurm == null) {
            slurm = new Slurm(network, folder);
            slurm.start();
        }
        return slurm.enter(rank.under(srun, "--mpi=" + plugin, "--job-name=weather", "-n", size));
    }
}
