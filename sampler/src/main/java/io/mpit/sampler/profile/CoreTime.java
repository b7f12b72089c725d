package io.mpit.sampler.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What Linux's scheduler has counted for one thread.
 *
 * @param queuedNanos the time for which it was ready to run and had no core
 */
record CoreTime(long runningNanos, long queuedNanos) {
    /** Returns the counts of a thread of this process, or null if it has ended or the system keeps none. */
    static @Nullable CoreTime of(long osThreadId) {
        try {
            String[] fields = Files.readString(Path.of("/proc/self/task", Long.toString(osThreadId), "schedstat"))
                    .split(" ", -1);
            return new CoreTime(Long.parseLong(fields[0]), Long.parseLong(fields[1]));
        } catch (IOException unknown) {
            return null;
        }
    }
}
