package io.mpit.system.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.sampler.trace.RecordType;
import io.mpit.sampler.trace.RecordType.Field;
import io.mpit.sampler.trace.RecordType.Kind;
import io.mpit.sampler.trace.TraceFormat;
import io.mpit.sampler.trace.TraceHeader;
import io.mpit.sampler.trace.TraceWriter;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeTraceTest {
    private static final int STEPS = 2_000_000;
    private static final long STEP_NANOS = 1_000;
    private static final long LATE_NANOS = 300;

    @TempDir
    Path directory;

    /** The worst case for memory: no send is ever seen to complete, so every message stays in flight. */
    @Test
    void tenMillionEventsAreReportedInASmallHeapWithAProgressBar() throws IOException {
        try (TraceWriter sender = open(0);
                TraceWriter receiver = open(1)) {
            int posted = sender.define(message("comm_send_posted"));
            int entered = receiver.define(call("comm_call_entered"));
            int matched = receiver.define(message("comm_message_matched"));
            int completed = receiver.define(message("comm_receive_completed"));
            int left = receiver.define(call("comm_call_left"));
            for (long step = 0; step < STEPS; step++) {
                long nanos = step * STEP_NANOS;
                receiver.event(entered, nanos, receiver.text("recv"));
                sender.event(posted, nanos + LATE_NANOS, 0, 1, step, 0, 8, 0);
                receiver.event(matched, nanos + LATE_NANOS + 1, 0, 0, step, 0, 8, step);
                receiver.event(completed, nanos + LATE_NANOS + 2, 0, 0, step, 0, 8, step);
                receiver.event(left, nanos + LATE_NANOS + 3, receiver.text("recv"));
            }
            sender.end(STEPS * STEP_NANOS, true);
            receiver.end(STEPS * STEP_NANOS, true);
        }

        Result report = new MpitCommand(directory)
                .command("report", directory, "--json")
                .env("JDK_JAVA_OPTIONS", "-Xmx256m")
                .run()
                .succeeded();

        JsonNode waits = new ObjectMapper().readTree(report.out()).required("waitStates");
        assertThat(waits).hasSize(1);
        assertThat(waits.get(0).get("nanos").asLong()).isEqualTo(STEPS * LATE_NANOS);
        assertThat(report.err()).contains("Reading the trace", "100%");
    }

    private TraceWriter open(int rank) throws IOException {
        TraceHeader header = new TraceHeader("job", "id", rank, 2, rank, "host", "clock", 0, 0);
        TraceWriter writer = new TraceWriter(Files.newOutputStream(TraceFormat.file(directory, rank)), header);
        writer.thread(1, "main");
        return writer;
    }

    private static RecordType call(String name) {
        return new RecordType(name, List.of(new Field("operation", Kind.TEXT)));
    }

    private static RecordType message(String name) {
        Stream<String> fields = Stream.of("communicator", "peer", "sequence", "tag", "bytes", "request");
        return new RecordType(
                name, fields.map(field -> new Field(field, Kind.INTEGER)).toList());
    }
}
