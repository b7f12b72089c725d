package io.mpit.job.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** Copies one stream of one rank to the launcher's, in whole lines. */
final class LineForwarder implements Runnable {
    /** A longer line is passed on in pieces, between which another rank's line may come. */
    static final int MAX_LINE_BYTES = 16 << 20;

    private static final int FIRST_BUFFER_BYTES = 16 << 10;
    private static final Duration PROMPT_DELAY = Duration.ofMillis(50);

    private final InputStream in;
    private final OutputSink sink;
    private final byte[] tag;
    private final boolean showsPrompts;
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private int length;
    private volatile boolean reading;
    private volatile long lastReadNanos = System.nanoTime();

    /** @param showsPrompts whether to pass on an unfinished line when nothing follows it, for a person to answer */
    LineForwarder(InputStream in, OutputSink sink, String tag, boolean showsPrompts) {
        this.in = in;
        this.sink = sink;
        this.tag = tag.getBytes(StandardCharsets.UTF_8);
        this.showsPrompts = showsPrompts;
    }

    @Override
    public void run() {
        try (in) {
            for (int count = read(); count >= 0; count = read()) {
                int end = length + count;
                while (end > length && buffer[end - 1] != '\n') end--;
                boolean hasLine = end > length;
                length += count;
                if (hasLine) pass(end);
                if (length == MAX_LINE_BYTES || isPrompt()) pass(length);
                if (length == buffer.length) buffer = Arrays.copyOf(buffer, 2 * length);
            }
        } catch (IOException closed) {
            // The rank is gone, and what it wrote is in the buffer.
        }
        pass(length);
    }

    /** Whether it has waited that long for more, as it does when a rank's own child still holds the pipe. */
    boolean idleFor(Duration time) {
        return reading && System.nanoTime() - lastReadNanos > time.toNanos();
    }

    private int read() throws IOException {
        lastReadNanos = System.nanoTime();
        reading = true;
        int count = in.read(buffer, length, buffer.length - length);
        reading = false;
        return count;
    }

    private boolean isPrompt() throws IOException {
        if (!showsPrompts || length == 0 || in.available() > 0) return false;
        LockSupport.parkNanos(PROMPT_DELAY.toNanos());
        return in.available() == 0;
    }

    private void pass(int count) {
        if (count == 0) return;
        sink.write(tag, buffer, count);
        length -= count;
        System.arraycopy(buffer, count, buffer, 0, length);
    }
}
