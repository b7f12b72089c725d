package io.mpit.sampler.trace;

/**
 * Whose trace a file is, and when it began.
 *
 * @param jobId tells runs of the same name apart
 * @param size the number of ranks in the job
 * @param clock equal for processes whose {@link System#nanoTime} is one and the same clock
 * @param startNanos that clock when recording began
 * @param startEpochNanos the time of day at that moment
 */
public record TraceHeader(
        String job,
        String jobId,
        int rank,
        int size,
        long pid,
        String host,
        String clock,
        long startNanos,
        long startEpochNanos) {}
