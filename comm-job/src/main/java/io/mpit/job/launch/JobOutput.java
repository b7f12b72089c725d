package io.mpit.job.launch;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Forwards the output of a job's ranks. */
final class JobOutput {
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(1);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private record Stream(LineForwarder forwarder, Thread thread) {}

    private final boolean tagged;
    private final OutputSink out;
    private final OutputSink err;
    private final List<Stream> streams = new ArrayList<>();

    JobOutput(boolean tagged, Consumer<IOException> onFailure) {
        this.tagged = tagged;
        Object lock = new Object();
        out = new OutputSink(new FileOutputStream(FileDescriptor.out), lock, onFailure);
        err = new OutputSink(new FileOutputStream(FileDescriptor.err), lock, onFailure);
    }

    void forward(int rank, Process process) {
        boolean showsPrompts = rank == 0 && readsTerminal();
        forward(process.getInputStream(), out, tag(rank, "stdout"), showsPrompts);
        forward(process.getErrorStream(), err, tag(rank, "stderr"), showsPrompts);
    }

    /** Waits until all that the ranks wrote has been passed on, however slowly it is taken. */
    void drain() throws InterruptedException {
        long start = System.nanoTime();
        for (Stream stream : streams) {
            while (!stream.thread.join(POLL_INTERVAL)) {
                if (System.nanoTime() - start > IDLE_LIMIT.toNanos() && stream.forwarder.idleFor(IDLE_LIMIT)) break;
            }
        }
    }

    /** Writes a line of the launcher's own to standard error. */
    void say(String message) {
        byte[] line = ("mpit: " + message + "\n").getBytes(StandardCharsets.UTF_8);
        err.write(new byte[0], line, line.length);
    }

    private void forward(InputStream in, OutputSink sink, String tag, boolean showsPrompts) {
        LineForwarder forwarder = new LineForwarder(in, sink, tag, showsPrompts);
        streams.add(new Stream(forwarder, Thread.ofPlatform().daemon().start(forwarder)));
    }

    /** Open MPI's form, in which the first number is that of the job. */
    private String tag(int rank, String stream) {
        return tagged ? "[1," + rank + "]<" + stream + ">:" : "";
    }

    /** {@code System.console()} would need the output to be a terminal too, and a prompt is as useful through tee. */
    private static boolean readsTerminal() {
        try {
            String input = Files.readSymbolicLink(Path.of("/proc/self/fd/0")).toString();
            return input.startsWith("/dev/pts/") || input.startsWith("/dev/tty");
        } catch (IOException noProc) {
            return Optional.ofNullable(System.console())
                    .filter(Console::isTerminal)
                    .isPresent();
        }
    }
}
