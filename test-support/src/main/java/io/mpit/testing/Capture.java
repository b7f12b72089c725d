package io.mpit.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Collects one output stream of a process as it is written. */
final class Capture {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Thread reader;

    Capture(InputStream stream) {
        reader = Thread.ofPlatform().daemon().start(() -> {
            try (stream) {
                stream.transferTo(bytes);
            } catch (IOException closedByKill) {
                // What arrived before the process was killed is all there is.
            }
        });
    }

    boolean ended() {
        return !reader.isAlive();
    }

    String text() {
        return bytes.toString(StandardCharsets.UTF_8);
    }

    List<String> wholeLines() {
        String text = text();
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }
}
