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
import io.mpit.testing.Programs;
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
    private static final int MOST_ATTEMPTS = 5;

    @TempDir
    static Path folder;

    private static MpitCommand mpit;

    @BeforeAll
    static void runThePitfalls() {
        mpit = new MpitCommand(folder);
        String classPath =
                Build.classPathOf(AllPitfalls.class) + File.pathSeparator + Build.classPathOf(Pitfalls.class);
        mpit.command("run", "-n", 2, "-cp", classPath, AllPitfalls.class.getName(), folder)
                .run()
                .succeeded();
        runAlone(Pitfalls.Kind.WRONG_ORDER);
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
                .containsPattern("(?m)^eager_limit +0 ns .* only in B")
                .containsPattern("comm_eager_limit +131072 +\\d+");
    }

    /** A report rightly holds back a finding that a lack of cores can explain. Only such a run is repeated. */
    private static Finding finding(Pitfalls.Kind kind) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Report report = Reports.read(folder.resolve(kind.key()));
            for (Finding finding : report.findings()) {
                if (finding.kind().equals(kind.key())) return finding;
            }
            assertThat(report.notes())
                    .as("no %s in%n%s", kind.key(), TextReport.full(report))
                    .anyMatch(note -> note.contains("no core was free"));
            Programs.requireThat(attempt < MOST_ATTEMPTS, "a free core now and then");
            runAlone(kind);
        }
    }

    private static void runAlone(Pitfalls.Kind kind) {
        Path recording = folder.resolve(kind.key());
        List<Object> options = new ArrayList<>(List.of("--profile", recording));
        if (kind == Pitfalls.Kind.WRONG_ORDER) options.addAll(List.of("--trace", recording));
        mpit.run(2, options, Pitfalls.class, kind.key()).run().succeeded();
    }
}
