package io.mpit.job.launch;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The companions that have been started. */
final class Companions implements Closeable {
    private final Deque<Closeable> running = new ArrayDeque<>();

    void start(List<Companion> companions) throws IOException {
        for (Companion companion : companions) running.push(companion.start());
    }

    /** Closes all of them, the latest first, even if one fails. */
    @Override
    public void close() throws IOException {
        Closeable latest = running.poll();
        if (latest == null) return;
        try {
            latest.close();
        } finally {
            close();
        }
    }
}
