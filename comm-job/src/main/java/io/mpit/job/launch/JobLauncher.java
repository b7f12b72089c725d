package io.mpit.job.launch;

import io.mpit.job.JobException;
import io.mpit.job.Placement;
import io.mpit.job.pmi.PmiServer;
import io.mpit.job.pmi.PmiService;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job on this machine. The calling thread serves PMI and makes every decision; the threads that wait for ranks
 * and copy their output only post events to it. It takes over the process: its standard streams, and its children.
 */
public final class JobLauncher {
    /** The most ranks on one machine. */
    public static final int MAX_RANKS = 4096;

    /** From SIGTERM to SIGKILL: the ranks' time to flush traces and profiles. */
    static final Duration TIME_TO_TERMINATE = Duration.ofMillis(2500);

    /** From a failure to SIGTERM: the other ranks' time to meet the error and report it. */
    private static final Duration TIME_TO_REACT = Duration.ofSeconds(1);

    private static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);
    private static final int INTERRUPTED_STATUS = 130;
    private static final int BROKEN_PIPE_STATUS = 141;

    /**
     * How to start the ranks.
     *
     * @param tagOutput whether each line of output begins with its rank
     * @param timeout how long the job may run, or null for no limit
     * @param command how the user calls {@code mpit}, for the advice after a failure
     */
    public record Options(
            int size,
            Binding binding,
            boolean tagOutput,
            @Nullable Duration timeout,
            String command) {
        public Options {
            if (size < 1 || size > MAX_RANKS) {
                throw new BadLaunchException("the number of ranks must be from 1 to " + MAX_RANKS + ", not " + size);
            }
        }
    }

    private final String name;
    private final String id;
    private final Plan plan;
    private final Options options;
    private final Verdict verdict;
    private final PmiService service;
    private final JobOutput output;
    private final Queue<Runnable> events = new ConcurrentLinkedQueue<>();
    private volatile @Nullable PmiServer listening;

    /** @param id from {@link io.mpit.job.JobIds#random} */
    public JobLauncher(String name, String id, Plan plan, Options options) {
        this.name = name;
        this.id = id;
        this.plan = plan;
        this.options = options;
        verdict = new Verdict(options.size);
        service = new PmiService(id, options.size, verdict);
        output = new JobOutput(options.tagOutput, failure -> post(() -> verdict.impose(outputFailed(failure))));
    }

    /**
     * Runs the job to its end, with this process's input and output. If it fails, a line on standard error says which
     * rank and why.
     *
     * @return 0, or the status of the rank that failed first
     */
    public int run() throws IOException, InterruptedException {
        List<List<String>> prefixes = options.binding.prefixes();
        JobFiles files = new JobFiles(id);
        Outcome interrupted = Outcome.failure(INTERRUPTED_STATUS, "interrupted; all ranks have been ended");
        try (ExitGuard _ = new ExitGuard(() -> post(() -> verdict.impose(interrupted)));
                Watchdog watchdog = new Watchdog(id, plan.program().runtime().classPath())) {
            Path socket = files.prepareSocket();
            boolean failed = true;
            try (Companions companions = new Companions();
                    PmiServer server = new PmiServer(socket, service)) {
                listening = server;
                companions.start(plan.companions());
                supervise(server, watchdog, files, socket, prefixes);
                Outcome outcome = verdict.outcome();
                if (!outcome.message().isEmpty()) output.say(outcome.message());
                failed = outcome.failed() && !outcome.message().isEmpty();
                return outcome.status();
            } finally {
                if (files.clear(failed, output::say)) {
                    output.say("to see where the ranks stood: " + options.command + " queues --job " + id);
                }
            }
        }
    }

    private void supervise(
            PmiServer server, Watchdog watchdog, JobFiles files, Path socket, List<List<String>> prefixes)
            throws IOException, InterruptedException {
        Family family = new Family(watchdog.process());
        try (family) {
            for (int rank = 0; rank < options.size; rank++) {
                if (verdict.failing()) {
                    verdict.neverStarted();
                } else {
                    Process process = start(rank, socket, prefixes.get(rank % prefixes.size()));
                    files.noteRank(process.pid());
                    family.add(process);
                    watchdog.watch(process);
                    step(server, 0);
                }
            }
            family.adoptOrphans();
            Duration timeout = options.timeout == null ? FOR_EVER : options.timeout;
            if (!serve(server, timeout, verdict::failing)) {
                String message = "the job has run for its time limit of " + timeout.toSeconds() + " s, and was ended";
                verdict.impose(Outcome.failure(1, message));
            }
            if (verdict.failing()) end(server, family);
        } finally {
            if (!verdict.allExited()) family.trees().kill();
        }
        output.drain();
        step(server, 0);
    }

    private Process start(int rank, Path socket, List<String> prefix) throws IOException {
        Placement placement = new Placement(name, id, rank, options.size, rank, options.size);
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(prefix));
        builder.command().addAll(plan.command(placement));
        Path directory = plan.program().directory();
        if (!directory.toString().isEmpty()) builder.directory(directory.toFile());
        builder.environment().putAll(plan.variables(placement));
        builder.environment().put(PmiServer.SOCKET_VARIABLE, socket.toString());
        builder.environment().put(JobFiles.KEEP_PAGE_VARIABLE, "1");
        builder.redirectInput(
                rank == 0
                        ? Redirect.INHERIT
                        : Redirect.from(Path.of("/dev/null").toFile()));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new JobException(
                    "cannot start rank " + rank + " of " + options.size + ": " + e.getMessage()
                            + "; each rank takes three of the launcher's descriptors (ulimit -n), and a process",
                    e);
        }
        output.forward(rank, process);
        Thread.ofPlatform().daemon().start(() -> {
            int status = awaitExit(process);
            post(() -> service.exited(rank, verdict.exited(rank, status)));
        });
        return process;
    }

    private void end(PmiServer server, Family family) throws IOException {
        serve(server, TIME_TO_REACT, verdict::urgent);
        step(server, 0);
        verdict.seal();
        ProcessTrees trees = family.trees();
        trees.terminate();
        long signalled = System.nanoTime();
        serve(server, TIME_TO_TERMINATE, verdict::allExited);
        trees.awaitEnd(TIME_TO_TERMINATE.minusNanos(System.nanoTime() - signalled));
        verdict.killRemaining();
        trees.kill();
        serve(server, FOR_EVER, verdict::allExited);
    }

    /** Serves until the condition holds or every rank has exited, and returns false if the time ran out first. */
    private boolean serve(PmiServer server, Duration limit, BooleanSupplier done) throws IOException {
        long start = System.nanoTime();
        while (!done.getAsBoolean() && !verdict.allExited()) {
            long leftMillis = limit.minusNanos(System.nanoTime() - start).toMillis();
            if (leftMillis <= 0) return false;
            step(server, leftMillis);
        }
        return true;
    }

    /** Takes an event only after the sockets have been read again, so a rank's last words come before its exit. */
    private void step(PmiServer server, long timeoutMillis) throws IOException {
        server.serve(events.isEmpty() ? timeoutMillis : 0);
        for (Runnable event = events.poll(); event != null; event = events.poll()) {
            server.serve(0);
            event.run();
        }
    }

    private void post(Runnable event) {
        events.add(event);
        PmiServer server = listening;
        if (server != null) server.wake();
    }

    /** A reader that has had enough, such as {@code head}, ends the job without a word, as it would any program. */
    private static Outcome outputFailed(IOException failure) {
        return "Broken pipe".equals(failure.getMessage())
                ? Outcome.failure(BROKEN_PIPE_STATUS, "")
                : Outcome.failure(1, "cannot write the job's output: " + failure.getMessage());
    }

    static int awaitExit(Process process) {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return process.onExit().join().exitValue();
        }
    }
}
