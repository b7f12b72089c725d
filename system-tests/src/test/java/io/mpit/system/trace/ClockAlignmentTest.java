package io.mpit.system.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.analysis.trace.Message;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceListener;
import io.mpit.analysis.trace.TraceThread;
import io.mpit.sampler.trace.TraceHeader;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClockAlignmentTest {
    private static final int ROUNDS = 5_000;

    @TempDir
    Path directory;

    @Test
    void noMessageArrivesBeforeItLeftWhenOneRanksClockIsADayAhead() throws IOException {
        Path launcher = Programs.require("mpiexec.mpich");
        List<?> aDayAhead = List.of(Programs.require("unshare"), "--time", "--monotonic", 86_400, "--fork");
        Programs.requireThat(Command.of(aDayAhead, "true").run().status() == 0, "permission to make a time namespace");
        Path traceDirectory = directory.resolve("trace");
        List<?> rank = List.of(
                MpitCommand.script(), "java", "--trace", traceDirectory, MpitCommand.program(PingPong.class), ROUNDS);
        try (NetworkNamespace network = new NetworkNamespace()) {
            Command job = Command.of(launcher, "-n", 1, rank, ":", "-n", 1, aDayAhead, rank);
            network.enter(new MpitCommand(directory).adopt(job)).run().succeeded();
        }

        Trace trace = Trace.open(traceDirectory);
        Map<Message, Long> sends = new HashMap<>();
        List<Long> latencies = new ArrayList<>();
        TraceListener listener = new TraceListener() {
            @Override
            public void sendPosted(TraceThread thread, long nanos, Message message) {
                sends.put(message, nanos);
            }

            @Override
            public void messageMatched(TraceThread thread, long nanos, Message message) {
                latencies.add(nanos - sends.get(message));
            }
        };
        Trace.Summary summary = trace.read(listener, _ -> {});

        List<TraceHeader> headers = trace.headers();
        assertThat(Duration.ofNanos(headers.get(1).startNanos() - headers.get(0).startNanos()))
                .isGreaterThan(Duration.ofHours(23));
        assertThat(Duration.ofNanos(summary.spanNanos())).isLessThan(Duration.ofHours(1));
        assertThat(latencies).hasSize(2 * ROUNDS).allMatch(latency -> latency > 0);
    }
}
