package io.mpit.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A program in the background. Closing it kills the program and all that it started. */
public final class Running implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    private final String command;
    private final Process process;
    private final Duration deadline;
    private final Capture out;
    private final Capture err;

    Running(String command, Process process, Duration deadline, byte[] input, boolean inputStaysOpen) {
        this.command = command;
        this.process = process;
        this.deadline = deadline;
        out = new Capture(process.getInputStream());
        err = new Capture(process.getErrorStream());
        Thread.ofPlatform().daemon().start(() -> feed(input, inputStaysOpen));
    }

    /** Sends a signal, named as {@code kill} names it ("INT", "STOP"), to a process that the test started. */
    public static void signal(long pid, String signal) {
        Command.of("sh", "-c", "kill -s \"$0\" \"$1\"", signal, pid).run().succeeded();
    }

    public void signal(String signal) {
        signal(pid(), signal);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** The processes that the program has started, and theirs. */
    public List<ProcessHandle> descendants() {
        return process.descendants().toList();
    }

    /** Standard output so far. */
    public String out() {
        return out.text();
    }

    /** Standard error so far. */
    public String err() {
        return err.text();
    }

    /** Writes a line to the program's input. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(report("does not take input"), e);
        }
    }

    public void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for a line of standard output that contains the text, and returns the first. */
    public String awaitLine(String text) {
        return awaitLines(text, 1).getFirst();
    }

    /** Waits until so many lines of standard output contain the text, and returns them. */
    public List<String> awaitLines(String text, int count) {
        return awaitLines(out, text, count);
    }

    /** Waits for a line of standard error that contains the text, and returns the first. */
    public String awaitErrLine(String text) {
        return awaitLines(err, text, 1).getFirst();
    }

    /** Waits for the program to end. */
    public Result await() {
        until("has not ended", () -> !process.isAlive() && out.ended() && err.ended());
        return new Result(command, process.exitValue(), out.text(), err.text());
    }

    @Override
    public void close() {
        List<ProcessHandle> descendants = descendants();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private List<String> awaitLines(Capture capture, String text, int count) {
        Supplier<List<String>> matches = () -> capture.wholeLines().stream()
                .filter(line -> line.contains(text))
                .toList();
        String complaint = "did not print " + count + " line(s) with '" + text + "'";
        until(complaint, () -> capture.ended() || matches.get().size() >= count);
        List<String> lines = matches.get();
        if (lines.size() < count) throw new AssertionError(report(complaint));
        return lines;
    }

    private void until(String complaint, Callable<Boolean> condition) {
        try {
            Awaitility.await()
                    .dontCatchUncaughtExceptions()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(POLL_INTERVAL)
                    .atMost(deadline)
                    .until(condition);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(report(complaint + " within " + deadline.toSeconds() + " s"), e);
        }
    }

    private String report(String complaint) {
        return command + "\n" + complaint + "\n--- standard output:\n" + out() + "--- standard error:\n" + err();
    }

    private void feed(byte[] input, boolean staysOpen) {
        try {
            OutputStream stream = process.getOutputStream();
            stream.write(input);
            stream.flush();
            if (!staysOpen) stream.close();
        } catch (IOException notRead) {
            // A program may end without reading its input.
        }
    }
}
