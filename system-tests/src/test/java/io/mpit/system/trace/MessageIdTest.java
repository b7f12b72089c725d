package io.mpit.system.trace;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.analysis.trace.Message;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceListener;
import io.mpit.analysis.trace.TraceThread;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageIdTest {
    private static final int RANKS = 3;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"comm_transports=shm", "comm_transports=tcp comm_tcp_links=4 comm_tcp_delay_seed=7"})
    void everyReceiveHasTheIdAndWordOfTheSendWhosePayloadItGot(String settings) throws IOException {
        Path trace = directory.resolve("trace");
        List<String> sets = Arrays.stream(settings.split(" "))
                .map(setting -> "--set=" + setting)
                .toList();

        Result job = new MpitCommand(directory)
                .run(RANKS, List.of(sets, "--trace", trace), ThreadedTraffic.class)
                .run()
                .succeeded();

        assertThat(job.err()).isEmpty();
        Map<String, String> sent = idsByToken(job, "sent");
        assertThat(Set.copyOf(sent.values())).hasSize(RANKS * ThreadedTraffic.THREADS * ThreadedTraffic.ROUNDS);
        assertThat(idsByToken(job, "received")).isEqualTo(sent);
        assertThat(idsByToken(job, "word")).isEqualTo(sent);
        assertTraceHoldsBothSidesOf(trace, sent.size());
    }

    private static Map<String, String> idsByToken(Result job, String side) {
        return job.lines().stream()
                .map(line -> line.split(" "))
                .filter(words -> words[0].equals(side))
                .collect(toMap(words -> words[1], words -> words[2]));
    }

    private static void assertTraceHoldsBothSidesOf(Path trace, int messages) throws IOException {
        Map<Message, Long> sends = new HashMap<>();
        Map<Message, Long> receives = new HashMap<>();
        TraceListener listener = new TraceListener() {
            @Override
            public void sendPosted(TraceThread thread, long nanos, Message message) {
                sends.put(message, nanos);
            }

            @Override
            public void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {
                receives.put(message, nanos);
            }
        };

        assertThat(Trace.open(trace).read(listener, _ -> {}).gaps().warnings()).isEmpty();
        assertThat(receives).hasSize(messages).containsOnlyKeys(sends.keySet());
        receives.forEach((message, nanos) -> assertThat(nanos).isGreaterThanOrEqualTo(sends.get(message)));
    }
}
