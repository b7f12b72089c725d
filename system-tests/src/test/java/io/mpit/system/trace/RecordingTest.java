package io.mpit.system.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.analysis.trace.TraceAnalysis.Traffic;
import io.mpit.analysis.trace.TraceGaps;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a trace holds when the buffer is too small, and when the job does not end well. */
class RecordingTest {
    private static final int ROUNDS = 2_000;
    private static final List<Traffic> ALL_TRAFFIC =
            List.of(new Traffic(0, 1, ROUNDS, 8L * ROUNDS), new Traffic(1, 0, ROUNDS, 8L * ROUNDS));

    @TempDir
    Path directory;

    private MpitCommand mpit;
    private Path trace;

    @BeforeEach
    void chooseFolders() {
        mpit = new MpitCommand(directory);
        trace = directory.resolve("trace");
    }

    private TraceAnalysis analyse() throws IOException {
        return TraceAnalysis.of(Trace.open(trace), _ -> {});
    }

    @Test
    void isCompleteEvenWithATinyBufferAndReplacesAnEarlierRun() throws IOException {
        Files.createDirectories(trace);
        for (int rank = 0; rank < 5; rank++) Files.writeString(trace.resolve("rank-" + rank + ".trace"), "an old run");

        mpit.run(2, List.of("--trace", trace, "--set", "trace_buffer_events=64"), PingPong.class, ROUNDS)
                .run()
                .succeeded();

        TraceAnalysis analysis = analyse();
        assertThat(analysis.gaps().warnings()).isEmpty();
        assertThat(analysis.traffic()).isEqualTo(ALL_TRAFFIC);
        assertThat(Trace.open(trace).bytes()).isLessThan(10 * analysis.events());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(trace.resolve("rank-0.trace"))))
                .isEqualTo("rw-------");
    }

    @Test
    void everyReportSaysThatEventsWereDropped() throws IOException {
        List<?> options = List.of("--trace", trace, "--set", "trace_buffer_events=64", "--set", "trace_when_full=drop");
        mpit.run(2, options, PingPong.class, ROUNDS).run().succeeded();

        TraceGaps gaps = analyse().gaps();
        assertThat(gaps.droppedEvents()).isPositive();
        String warning = gaps.warnings().getFirst();
        Path html = directory.resolve("report.html");
        assertThat(mpit.command("report", trace).run().succeeded().out()).containsIgnoringWhitespaces(warning);
        assertThat(mpit.command("report", trace, "--json").run().succeeded().out())
                .contains(warning);
        mpit.command("report", trace, "--html", html).run().succeeded();
        assertThat(html).content().contains(warning);
        assertThat(mpit.command("export", trace, "--format", "perfetto")
                        .in(directory)
                        .run()
                        .succeeded()
                        .err())
                .contains(warning);
    }

    @Test
    void sigtermFlushesEverythingEvenInASmallHeap() throws IOException {
        try (Running job = mpit.run(2, List.of("--trace", trace, "-Xmx16m"), PingPong.class, ROUNDS, "stick")
                .start()) {
            job.awaitLines("stuck", 2);
            job.signal("TERM");
            job.await();
        }

        TraceAnalysis analysis = analyse();
        assertThat(analysis.traffic()).isEqualTo(ALL_TRAFFIC);
        assertThat(analysis.gaps()).isEqualTo(new TraceGaps(0, List.of(), List.of(0, 1), List.of()));
    }

    @Test
    void aRankBehindAScriptGetsItsTimeToFlush() throws IOException {
        List<String> script = List.of("sh", "-c", "\"$@\"; exit", "sh");
        List<?> rank = List.of(MpitCommand.script(), "java", "--trace", trace, MpitCommand.program(PingPong.class));
        try (Running job =
                mpit.command("run", "-n", 2, script, rank, ROUNDS, "stick").start()) {
            job.awaitLines("stuck", 2);
            job.signal("TERM");
            job.await();
        }

        assertThat(analyse().gaps().truncatedRanks()).isEmpty();
    }

    @Test
    void aToolInAPropertyRunsBesideTheTraceAndCannotBreakFinalize() throws IOException {
        List<?> options = List.of("--trace", trace, "-Dmpit.tools=" + CarelessTool.class.getName());

        assertThat(mpit.run(2, options, PingPong.class, ROUNDS)
                        .run()
                        .succeeded()
                        .lines())
                .contains("closing");
        assertThat(analyse().traffic()).isEqualTo(ALL_TRAFFIC);
    }

    @Test
    void aKilledRanksTraceOpens() throws IOException {
        try (Running job = mpit.run(2, List.of("--trace", trace), PingPong.class, ROUNDS, "stick")
                .start()) {
            String stuck = job.awaitLines("stuck", 2).getFirst();
            await().atMost(Duration.ofMinutes(3))
                    .until(() -> analyse().traffic().equals(ALL_TRAFFIC));
            Running.signal(Long.parseLong(stuck.substring("stuck ".length())), "KILL");
            job.await();
        }

        TraceAnalysis analysis = analyse();
        assertThat(analysis.traffic()).isEqualTo(ALL_TRAFFIC);
        assertThat(analysis.gaps().truncatedRanks()).hasSize(1);
        assertThat(mpit.command("report", trace).run().succeeded().out()).contains("truncated");
    }

    @Test
    void aFullDiskEndsTheTraceButNotTheJob() throws IOException {
        List<?> withOwnMounts = List.of(Programs.require("unshare"), "--mount");
        Programs.requireThat(
                Command.of(withOwnMounts, "true").run().status() == 0, "permission to make a mount namespace");
        Path small = Files.createDirectory(directory.resolve("small"));
        String onSmallDisk = "mount -t tmpfs -o size=128k none small && \"$@\" && cp -r small trace";

        Result job = mpit.run(2, List.of("--trace", small), PingPong.class, ROUNDS)
                .under(withOwnMounts, "sh", "-c", onSmallDisk, "sh")
                .in(directory)
                .run()
                .succeeded();

        assertThat(job.errLines()).isNotEmpty().allMatch(line -> line.contains("stops here, and the program goes on"));
        TraceAnalysis analysis = analyse();
        assertThat(analysis.events()).isGreaterThan(ROUNDS);
        assertThat(analysis.gaps().truncatedRanks()).isNotEmpty();
    }

    @Test
    void aFolderThatCannotBeMadeIsRefusedBeforeTheJobRuns() throws IOException {
        Files.writeString(trace, "a file");

        assertThat(mpit.run(2, List.of("--trace", trace), PingPong.class, 1)
                        .run()
                        .errorLine(1))
                .contains("not a folder");
    }
}
