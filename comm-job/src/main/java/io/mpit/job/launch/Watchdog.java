package io.mpit.job.launch;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Clears up after a launcher that is killed outright. A shell, which costs a millisecond, reads the ranks' process
 * ids from a pipe; if the pipe ends without a last word, it runs {@link #main}.
 */
final class Watchdog implements Closeable {
    private static final String SCRIPT = """
            trap '' INT TERM HUP QUIT
            ranks=
            while read -r line; do
              [ "$line" = end ] && exit
              ranks="$ranks $line"
            done
            exec "$@" $ranks
            """;

    /** Linux gives a process's start from the time of boot, which it rounds to seconds. */
    private static final long START_TOLERANCE_MILLIS = 2000;

    private final Process shell;

    Watchdog(String jobId, String classPath) throws IOException {
        String java = Jdk.ownJava().toString();
        shell = new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        SCRIPT,
                        "mpit-watchdog",
                        java,
                        "-cp",
                        classPath,
                        getClass().getName(),
                        jobId)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    /** Takes the job's id, then each rank's process id and the time by which it had started. */
    public static void main(String[] arguments) throws IOException {
        List<ProcessHandle> ranks = new ArrayList<>();
        JobFiles files = new JobFiles(arguments[0]);
        for (int i = 1; i + 1 < arguments.length; i += 2) {
            files.noteRank(Long.parseLong(arguments[i]));
            Instant latestStart = Instant.ofEpochMilli(Long.parseLong(arguments[i + 1]) + START_TOLERANCE_MILLIS);
            // A process that started later has only inherited the number.
            ProcessHandle.of(Long.parseLong(arguments[i]))
                    .filter(process ->
                            process.info().startInstant().orElse(Instant.MAX).isBefore(latestStart))
                    .ifPresent(ranks::add);
        }
        ProcessTrees trees = new ProcessTrees(ranks);
        trees.terminate();
        trees.awaitEnd(JobLauncher.TIME_TO_TERMINATE);
        trees.kill();
        files.clear(true, unheard -> {});
    }

    ProcessHandle process() {
        return shell.toHandle();
    }

    void watch(Process rank) throws IOException {
        tell(rank.pid() + " " + System.currentTimeMillis());
    }

    @Override
    public void close() throws IOException {
        tell("end");
        JobLauncher.awaitExit(shell);
    }

    private void tell(String line) throws IOException {
        if (!shell.isAlive()) return;
        shell.getOutputStream().write((line + "\n").getBytes(StandardCharsets.US_ASCII));
        shell.getOutputStream().flush();
    }
}
