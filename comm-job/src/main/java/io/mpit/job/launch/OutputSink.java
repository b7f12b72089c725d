package io.mpit.job.launch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The launcher's standard output or error, shared by the ranks so that no line holds the text of two. */
@SuppressWarnings("ReferenceEquality") // Two writers may have equal tags.
final class OutputSink {
    private final OutputStream out;
    private final Object lock;
    private final Consumer<IOException> onFailure;

    /** The tag, compared by identity, of the writer that has left a line open. */
    private byte @Nullable [] openLine;

    private boolean failed;

    /** @param lock shared by both streams, which often lead to one pipe */
    OutputSink(OutputStream out, Object lock, Consumer<IOException> onFailure) {
        this.out = out;
        this.lock = lock;
        this.onFailure = onFailure;
    }

    /** Writes at least one byte of one writer's text, with its tag before each line. */
    void write(byte[] tag, byte[] text, int length) {
        synchronized (lock) {
            if (failed) return;
            try {
                if (openLine != null && openLine != tag) out.write('\n');
                if (tag.length == 0) {
                    out.write(text, 0, length);
                } else {
                    tagged(tag, text, length).writeTo(out);
                }
                openLine = text[length - 1] == '\n' ? null : tag;
            } catch (IOException e) {
                failed = true;
                onFailure.accept(e);
            }
        }
    }

    private ByteArrayOutputStream tagged(byte[] tag, byte[] text, int length) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        int start = 0;
        for (int end = 1; end <= length; end++) {
            if (end < length && text[end - 1] != '\n') continue;
            if (start > 0 || openLine != tag) lines.writeBytes(tag);
            lines.write(text, start, end - start);
            start = end;
        }
        return lines;
    }
}
