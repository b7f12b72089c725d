package io.mpit.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs a small job and the usual commands on it in one JVM, while the JDK records what they load. */
final class Rehearsal {
    static final String RANK_RECORD = "rank-";

    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);
    private static final List<String> CALLS = List.of(
            "classpath",
            "ps",
            "vars",
            "get --rank 0 comm_messages_sent",
            "get comm_bytes_sent comm_state comm_eager_limit",
            "set comm_eager_limit 8k",
            "queues");

    private Rehearsal() {}

    /** A cache holds for any class path that starts with the jars from which it has classes. */
    static String rankClassPath() {
        return Installation.rankRuntime().classPathAround(usersClassPath());
    }

    /** The JDK records no class path that has a folder, as the default one has. */
    private static String usersClassPath() {
        return Installation.jar("examples").toString();
    }

    /** Method profiles make a short command slower, since it would compile start-up code; a rank earns that back. */
    static List<String> recording(Path record, boolean profiles) {
        return List.of(
                "-XX:AOTMode=record",
                "-XX:AOTConfiguration=" + record,
                "-XX:+UnlockDiagnosticVMOptions",
                profiles ? "-XX:+AOTRecordTraining" : "-XX:-AOTRecordTraining");
    }

    /** Takes the folder for the ranks' records. */
    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        Path folder = Path.of(arguments[0]);
        Path gate = folder.resolve("gate");
        List<String> run = new ArrayList<>(List.of("run", "-n", "2"));
        // This caches the profiler's classes. Its timers stay off, or the JIT would expect them in every job.
        run.addAll(List.of("--profile", folder.resolve("profile").toString(), "--set", "profile_detailed=false"));
        run.addAll(recording(folder.resolve(RANK_RECORD + "%p"), true));
        run.addAll(List.of("-cp", usersClassPath(), "mpi.Rehearsal", gate.toString()));
        FutureTask<Integer> job = new FutureTask<>(() -> Main.execute(run.toArray(String[]::new)));
        Thread launcher = Thread.ofPlatform().start(job);
        while (!Files.exists(gate) && launcher.isAlive()) Thread.sleep(POLL_INTERVAL);
        for (String call : CALLS) Main.execute(call.split(" ", -1));
        Files.deleteIfExists(gate);
        System.exit(job.get());
    }
}
