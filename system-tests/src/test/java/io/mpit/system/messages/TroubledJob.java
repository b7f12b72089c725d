package io.mpit.system.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A job of {@link Traffic} in a network namespace, and the things that can be done to it. */
final class TroubledJob implements AutoCloseable {
    /** Which transports the ranks use. */
    enum Layout {
        SHARED_MEMORY(0),
        TCP(1),
        MIXED(2);

        final int ranksPerMachine;

        Layout(int ranksPerMachine) {
            this.ranksPerMachine = ranksPerMachine;
        }
    }

    final Running running;

    private final Path folder;
    private final MpitCommand mpit;
    private final SplittableRandom random;
    private final long[] pids;
    private final List<String> history = new ArrayList<>();

    /** Returns once the ranks' JVMs run, which is before Init. */
    TroubledJob(Path folder, NetworkNamespace network, long seed, Layout layout, int ranks, List<String> options) {
        this.folder = folder;
        mpit = new MpitCommand(folder);
        random = new SplittableRandom(~seed);
        pids = new long[ranks];
        history.add("seed " + seed + ", " + layout);
        // Whatever a job leaves in the temporary folder, such as a ring, is then found in this one.
        List<?> flags = List.of(options, "-Djava.io.tmpdir=" + folder);
        running = network.enter(mpit.run(ranks, flags, Traffic.class, seed, layout.ranksPerMachine))
                .in(folder)
                .start();
        for (String line : running.awaitLines("started", ranks)) {
            String[] words = line.split(" ", -1);
            pids[Integer.parseInt(words[1])] = Long.parseLong(words[2]);
        }
    }

    void awaitInit() {
        running.awaitLines("ready", pids.length);
    }

    /** Does something that the job must outlive, after letting it run for a moment. */
    void disturb() throws InterruptedException {
        letRun();
        int rank = random.nextInt(pids.length);
        int draw = random.nextInt(20);
        if (draw == 0) {
            history.add("a tool is killed");
            List<Path> pages =
                    Pages.list(mpit.pages()).stream().map(PageInfo::path).toList();
            List<String> flags = List.of("-Xmx32m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
            try (Running tool =
                    mpit.adopt(Command.java(flags, Meddler.class, pages)).start()) {
                tool.awaitLine("watching " + pids.length);
                letRun();
            }
        } else if (draw < 6) {
            history.add("rank " + rank + " is stopped");
            Running.signal(pids[rank], "STOP");
            letRun();
            Running.signal(pids[rank], "CONT");
        } else {
            try (Mpit tool = Mpit.attach(pageOf(rank))) {
                if (draw < 10) Meddler.watch(tool);
                history.add("rank " + rank + " gets " + Meddler.retune(tool, random));
                letRun();
            }
        }
    }

    /** Returns the rank. */
    int killOne() throws InterruptedException {
        letRun();
        int rank = random.nextInt(pids.length);
        history.add("rank " + rank + " is killed");
        ProcessHandle.of(pids[rank]).ifPresent(ProcessHandle::destroyForcibly);
        return rank;
    }

    Result finish() {
        running.send(Traffic.Instruction.FINISH.name());
        return running.await();
    }

    /** A rank that did not end well leaves its page, for the post-mortem. Nothing else may stay. */
    void assertNothingWentWrongOrIsLeft(Result result) throws IOException {
        assertThat(result.err()).as("%s", result).doesNotContain("AssertionError", "Exception in thread");
        assertThat(result.out()).as("%s", result).doesNotContain("A fatal error has been detected");
        for (long pid : pids) {
            assertThat(ProcessHandle.of(pid)).as("process %d", pid).isEmpty();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> !Files.isDirectory(file)))
                    .allMatch(
                            file -> result.status() != 0 && file.toString().endsWith(".mpit"), "is a dead rank's page");
        }
    }

    @Override
    public void close() {
        running.close();
    }

    @Override
    public String toString() {
        return String.join("; ", history);
    }

    private Path pageOf(int rank) {
        return Pages.list(mpit.pages()).stream()
                .filter(page -> page.process().pid() == pids[rank])
                .findFirst()
                .orElseThrow()
                .path();
    }

    /** The pause chooses where a fault strikes, and nothing depends on its length. */
    private void letRun() throws InterruptedException {
        Thread.sleep(random.nextInt(1 << random.nextInt(7)));
    }
}
