package io.mpit.exporters.perfetto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mpit.sampler.trace.TraceFormat;
import io.mpit.testing.Build;
import io.mpit.testing.Fuzzing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFuzzTest {
    @Test
    void anyTraceIsReadOrRefused(@TempDir Path folder) throws IOException {
        Path fixture = Build.root().resolve("analysis/src/test/resources/trace-format-1");
        List<String> ranks = new ArrayList<>();
        for (int rank = 0; rank < TraceFuzzTarget.RANKS; rank++) ranks.add(recordsOf(TraceFormat.file(fixture, rank)));

        Fuzzing.run(
                TraceFuzzTarget.class,
                folder,
                List.of(String.join(TraceFuzzTarget.SEPARATOR, ranks).getBytes(ISO_8859_1)));
    }

    private static String recordsOf(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        StringBuilder records = new StringBuilder();
        for (int at = TraceFuzzTarget.PREAMBLE_BYTES; at < bytes.limit(); ) {
            int length = bytes.getInt(at);
            at += TraceFuzzTarget.BLOCK_HEADER_BYTES;
            records.append(new String(bytes.array(), at, length, ISO_8859_1));
            at += length;
        }
        return records.toString();
    }
}
