package io.mpit;

/**
 * Who a process is.
 *
 * @param program its main class or jar
 * @param job the job's name, or empty if it is not part of one
 * @param jobId tells jobs of the same name apart
 * @param rank -1 outside a job
 * @param size 0 outside a job
 * @param startMillis the wall clock when it began to publish
 * @param startNanos its {@link System#nanoTime} at the same moment
 */
public record ProcessInfo(
        long pid,
        String host,
        String program,
        String job,
        String jobId,
        int rank,
        int size,
        long startMillis,
        long startNanos) {
    /** What tools call its job: the job's name or, outside a job, the program's. */
    public String displayName() {
        return job.isEmpty() ? program : job;
    }
}
