package io.mpit.sampler.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.sampler.trace.RecordType.Field;
import io.mpit.sampler.trace.RecordType.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFileTest {
    private static final TraceHeader HEADER =
            new TraceHeader("jöb", "id", 1, 2, 77, "host", "clock", Long.MAX_VALUE - 5, 9);
    private static final RecordType TYPE = new RecordType(
            "sample",
            List.of(new Field("number", Kind.INTEGER), new Field("flag", Kind.INTEGER), new Field("label", Kind.TEXT)));

    @TempDir
    Path directory;

    private final List<Event> written = new ArrayList<>();

    private record Event(long nanos, long thread, String threadName, Object number, Object flag, Object label) {}

    private byte[] write(int events) throws IOException {
        Random random = new Random(5);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TraceWriter writer = new TraceWriter(bytes, HEADER)) {
            int type = writer.define(TYPE);
            for (int i = 0; i < events; i++) {
                long thread = random.nextInt(3);
                long number = random.nextLong() >> random.nextInt(Long.SIZE);
                long flag = random.nextInt(2);
                String label = "λ" + random.nextInt(events);
                long nanos = i * 100L + random.nextInt(-200, 200);
                writer.thread(thread, "t" + thread);
                writer.event(type, HEADER.startNanos() + nanos, number, flag, writer.text(label));
                written.add(new Event(nanos, thread, "t" + thread, number, flag, label));
                if (i == 5) writer.flush();
            }
            writer.end(HEADER.startNanos() + events * 100L, true);
        }
        return bytes.toByteArray();
    }

    private TraceReader open(byte[] bytes) throws IOException {
        return new TraceReader(Files.write(directory.resolve("rank-1.trace"), bytes));
    }

    private static List<Event> read(TraceReader reader) throws IOException {
        List<Event> events = new ArrayList<>();
        while (reader.next()) {
            assertThat(reader.type()).isEqualTo(TYPE);
            events.add(new Event(
                    reader.nanos(),
                    reader.threadId(),
                    reader.threadName(),
                    reader.value(0),
                    reader.value(1),
                    reader.value(2)));
        }
        return events;
    }

    @Test
    void readsBackManyBlocksAndMoreTextsThanTheTableHolds() throws IOException {
        TraceReader reader = open(write(20_000));

        assertThat(reader.header()).isEqualTo(HEADER);
        assertThat(read(reader)).isEqualTo(written);
        assertThat(reader.ending()).isEqualTo(TraceReader.Ending.FINALIZED);
        assertThat(reader.nanos()).isEqualTo(2_000_000);
    }

    @Test
    void aFileCutAnywhereOpensUpToItsLastWholeRecord() throws IOException {
        byte[] whole = write(12);
        int headerEnd = (int) open(whole).bytesRead();
        int count = 0;
        for (int length = headerEnd; length < whole.length; length++) {
            TraceReader reader = open(Arrays.copyOf(whole, length));
            List<Event> events = read(reader);
            assertThat(events).isEqualTo(written.subList(0, events.size()));
            assertThat(events.size()).isBetween(count, count + 1);
            assertThat(reader.ending()).isEqualTo(TraceReader.Ending.CUT_SHORT);
            count = events.size();
        }
        assertThat(count).isEqualTo(12);
    }

    @Test
    void aChangeToAnyByteIsAnErrorAndNeverAWrongValue() throws IOException {
        byte[] whole = write(12);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x10;
            assertThatThrownBy(() -> read(open(damaged)))
                    .isInstanceOf(TraceFormatException.class)
                    .hasMessageContaining("rank-1.trace");
        }
    }

    @Test
    void namesWhatItCannotRead() throws IOException {
        byte[] newer = write(1);
        newer[8] = 2;

        assertThatThrownBy(() -> open(newer)).hasMessageEndingWith("has trace format 2, and this mpit reads format 1");
        assertThatThrownBy(() -> open("not a trace at all".getBytes(StandardCharsets.UTF_8)))
                .hasMessageEndingWith("is not an mpit trace");
    }
}
