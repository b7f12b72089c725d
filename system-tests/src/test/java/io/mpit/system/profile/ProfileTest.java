package io.mpit.system.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.profile.Split;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.text.Words;
import io.mpit.examples.HaloSolver;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --profile}, {@code report} and {@code export} on real jobs. */
class ProfileTest {
    @TempDir
    static Path folder;

    private static MpitCommand mpit;
    private static Path planted;
    private static String[] ownAccount;
    private static Report report;

    @BeforeAll
    static void profileThePlantedProgram() throws IOException {
        mpit = new MpitCommand(folder);
        planted = folder.resolve("a profile");
        ownAccount = mpit.run(2, List.of("--profile", planted), Planted.class)
                .run()
                .succeeded()
                .out()
                .strip()
                .split(" ", -1);
        report = Reports.read(planted);
    }

    @Test
    void theSplitIsWithinThreePoints() {
        double waited = Double.parseDouble(ownAccount[0]);
        JobProfile.Rank rank = report.profile().ranks().get(1);
        Split time = rank.time();
        // A thread that loses its core inside the call, and after the wait, is working as far as anyone can tell.
        double starved = time.share(rank.starvedNanos());

        System.out.println("Waited: " + waited + ", reported: " + time.share(time.waitingNanos()));
        assertThat(time.share(time.waitingNanos())).isBetween(waited - 0.03 - starved, waited + 0.03);
        assertThat(time.share(time.computingNanos())).isCloseTo(1 - waited, within(0.03));
    }

    @Test
    void theWaitIsAtItsLineAndTheLateRankIsNamed() {
        JobProfile.Site wait = report.profile().callSites().stream()
                .filter(site -> site.call().equals("Comm.recv"))
                .findFirst()
                .orElseThrow();

        assertThat(wait.location()).isEqualTo("Planted.java:" + ownAccount[2]);
        assertThat(wait.time().waitingNanos()).isEqualTo(report.profile().time().waitingNanos());
        assertThat(report.profile().hotLines().getFirst().method()).endsWith("Planted.spinUntil");
        assertThat(report.waitStates())
                .extracting(Report.WaitState::kind, Report.WaitState::rank, Report.WaitState::causeRank)
                .contains(tuple("late_sender", 1, 0));
        assertThat(export("folded")).contains("Planted.step:" + ownAccount[1] + ";");
    }

    @Test
    void countsAreExactAndLeaveThePausesOut() {
        JobProfile profile = report.profile();

        assertThat(profile.communicators())
                .containsExactly(new JobProfile.Communicator(Planted.NAME, 2, Planted.STEPS, 4 * Planted.STEPS));
        assertThat(profile.operations())
                .extracting(JobProfile.Operation::name, JobProfile.Operation::calls)
                .containsExactlyInAnyOrder(tuple("send", (long) Planted.STEPS), tuple("recv", (long) Planted.STEPS));
        assertThat(profile.regions().getFirst().calls()).isEqualTo(2 * Planted.STEPS);
        assertThat(profile.distribution("comm_message_size").orElseThrow().count())
                .isEqualTo(Planted.STEPS);
        assertThat(report.messages()).isEqualTo(Planted.STEPS);
    }

    @Test
    void aHostileNameStaysTextInEveryOutput() throws IOException {
        Path html = folder.resolve("report.html");

        String text = mpit.command("report", planted, "--html", html)
                .run()
                .succeeded()
                .out();

        assertThat(text)
                .contains("Communicators", Words.printable(Planted.NAME))
                .doesNotContain("\n</script>");
        assertThat(Files.readString(html)).contains("alert(1)").doesNotContain("<script>alert");
        assertThat(export("csv")).contains(",\"'" + Planted.NAME.replace("\"", "\"\"") + "\",");
        assertThat(new ObjectMapper()
                        .readTree(export("json"))
                        .at("/profile/communicators/0/name")
                        .asText())
                .isEqualTo(Planted.NAME);
    }

    @Test
    void aWrongFolderGetsOneLine() throws IOException {
        Path cut = Files.createDirectory(folder.resolve("cut"));
        assertThat(mpit.command("report", cut).run().errorLine(1)).contains("holds no profile and no trace");

        Path file = Files.writeString(cut.resolve("rank-0.profile"), "MPITPROF\0\0\0\1");
        assertThat(mpit.command("report", cut).run().errorLine(1)).endsWith("rank-0.profile: the profile is cut off");
        assertThat(mpit.run(1, List.of("--profile", file), Planted.class).run().errorLine(1))
                .endsWith("rank-0.profile: not a folder");
    }

    @Test
    void ranksUnderAClusterLauncherLeaveOneProfile() throws IOException {
        Path profile = folder.resolve("cluster");
        Command rank = mpit.command("java", "--profile", profile, MpitCommand.program(HaloSolver.class), 64, 10);
        Path mpiexec = Programs.require("mpiexec.mpich");
        try (NetworkNamespace network = new NetworkNamespace()) {
            network.ip("address", "add", "127.0.0.2/8", "dev", "lo");
            network.enter(rank.under(mpiexec, "-launcher", "fork", "-hosts", "127.0.0.1", "-n", 2))
                    .run()
                    .succeeded();
        }

        assertThat(Reports.read(profile).profile().ranks())
                .extracting(JobProfile.Rank::messagesSent, JobProfile.Rank::complete)
                .containsExactly(tuple(10L, true), tuple(10L, true));
    }

    private static String export(String format) {
        return mpit.command("export", planted, "--format", format)
                .run()
                .succeeded()
                .out();
    }
}
