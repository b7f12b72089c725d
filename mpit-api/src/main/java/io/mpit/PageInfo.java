package io.mpit;

import java.nio.file.Path;

/**
 * A page, as it was when listed.
 *
 * @param heartbeatMillis the wall clock when the process last showed that it was running
 * @param heartbeatNanos its own {@link System#nanoTime} at that moment
 */
public record PageInfo(Path path, ProcessInfo process, Liveness liveness, long heartbeatMillis, long heartbeatNanos) {}
