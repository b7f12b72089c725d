package io.mpit.system.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Finding;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.examples.Pitfalls;
import io.mpit.exporters.text.TextReport;
import io.mpit.testing.Build;
import io.mpit.testing.MpitCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each pitfall gets its advice. What following it gains is measured in the benchmarks. */
class AdviceTest {
    @TempDir
    static Path folder;

    private static MpitCommand mpit;

    @BeforeAll
    static void runThePitfalls() {
        mpit = new MpitCommand(folder);
        String classPath = Build.classPathOf(AllPitfalls.class) + File.pathSeparator + Build.classPathOf(Pitfalls.class);
        mpit.command("run", "-n", 2, "-cp", classPath, AllPitfalls.class.getName(), folder)
                .run()
                .succeeded();
        Path traced = folder.resolve("wrong_order");
        mpit.run(2, List.of("--trace", traced, "--profile", traced), Pitfalls.class, "wrong_order")
                .run()
                .succeeded();
    }

    @ParameterizedTest
    @EnumSource
    void theFindingNamesALineOfTheProgram(Pitfalls.Kind kind) throws IOException {
        assertThat(finding(kind).location()).matches("Pitfalls.java:\\d+");
    }

    @Test
    void theSuggestedSettingsMakeTheSendsEager() throws IOException {
        Path tuned = folder.resolve("tuned");
        List<Object> options = new ArrayList<>(List.of("--profile", tuned));
        for (String setting : finding(Pitfalls.Kind.EAGER_LIMIT).settings()) options.addAll(List.of("--set", setting));

        mpit.run(2, options, Pitfalls.class, "eager_limit").run().succeeded();

        JobProfile profile = Reports.read(tuned).profile();
        assertThat(profile.total("comm_eager_messages")).isEqualTo(2);
        assertThat(profile.total("comm_send_stalls")).isZero();
        assertThat(mpit.command("report", tuned, "--compare", folder.resolve("eager_limit"))
                        .run()
                        .succeeded()
                        .out())
                .containsPattern("eager_limit +0 ns .* only in B")
                .containsPattern("comm_eager_limit +131072 +\\d+");
    }

    private static Finding finding(Pitfalls.Kind kind) throws IOException {
        Report report = Reports.read(folder.resolve(kind.key()));
        return report.findings().stream()
                .filter(finding -> finding.kind().equals(kind.key()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind.key() + " in\n" + TextReport.full(report)));
    }
}
