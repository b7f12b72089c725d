package io.mpit.system.launch;

import static org.awaitility.Awaitility.await;

import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** The processes that the ranks of {@link Trouble} announce, in rank order. */
record Pids(List<Long> ranks, List<Long> children) {
    static Pids announcedBy(Running job, int size) {
        List<String[]> lines = job.awaitLines("ready ", size).stream()
                .map(line -> line.split(" ", -1))
                .sorted(Comparator.comparing(words -> Integer.valueOf(words[1])))
                .toList();
        return new Pids(
                lines.stream().map(words -> Long.valueOf(words[2])).toList(),
                lines.stream().map(words -> Long.valueOf(words[3])).toList());
    }

    void awaitAllGone() {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> ranks.stream().noneMatch(Pids::runs)
                        && children.stream().noneMatch(Pids::runs));
    }

    static void awaitGone(List<ProcessHandle> processes) {
        new Pids(processes.stream().map(ProcessHandle::pid).toList(), List.of()).awaitAllGone();
    }

    /** An orphan that has ended stays a zombie where the first process of a container does not reap. */
    private static boolean runs(long pid) {
        try {
            return !Files.readString(Path.of("/proc/" + pid + "/status")).contains("(zombie)");
        } catch (IOException noEntry) {
            return ProcessHandle.of(pid).isPresent();
        }
    }
}
