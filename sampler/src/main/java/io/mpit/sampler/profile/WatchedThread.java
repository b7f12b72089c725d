package io.mpit.sampler.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the sampler remembers of one thread between samples. */
final class WatchedThread {
    static final int NO_SLOT = -1;

    private static final long UNKNOWN = -1;

    final String name;

    /** Null for a thread of another process, whose stack is out of reach. */
    final @Nullable Thread thread;

    int slot = NO_SLOT;

    /** Where the last sample fell. */
    Samples.@Nullable Place place;

    /** The recorded time for which it was ready to run and had no core. */
    long starvedNanos;

    private long osId;
    private long lastQueuedNanos = UNKNOWN;

    WatchedThread(String name, @Nullable Thread thread) {
        this.name = name;
        this.thread = thread;
    }

    boolean needsOsId() {
        return osId == 0 && thread != null && !thread.isVirtual();
    }

    void setOsId(long id) {
        osId = id;
        readStarvation(false);
    }

    /** Asks the scheduler. What it has counted since the last reading is kept only if {@code recording}. */
    void readStarvation(boolean recording) {
        long queuedNanos = osId == 0 ? UNKNOWN : readQueuedNanos();
        if (recording && queuedNanos != UNKNOWN && lastQueuedNanos != UNKNOWN) {
            starvedNanos += queuedNanos - lastQueuedNanos;
        }
        lastQueuedNanos = queuedNanos;
    }

    /** Linux gives the time on a core, the time in a run queue and the number of slices. */
    private long readQueuedNanos() {
        try {
            Path counts = Path.of("/proc/self/task", Long.toString(osId), "schedstat");
            return Long.parseLong(Files.readString(counts).split(" ", -1)[1]);
        } catch (IOException endedOrNotLinux) {
            return UNKNOWN;
        }
    }
}
