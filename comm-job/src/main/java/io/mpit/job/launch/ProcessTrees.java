package io.mpit.job.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Ends ranks together with the processes that they started. */
final class ProcessTrees {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private final List<ProcessHandle> roots;

    /** Remembered, since a child can no longer be traced to a parent that has ended. */
    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    ProcessTrees(List<ProcessHandle> roots) {
        this.roots = new ArrayList<>(roots);
    }

    /** Sends SIGTERM, on which a JVM runs its shutdown hooks. */
    void terminate() {
        survey();
        members.forEach(ProcessHandle::destroy);
    }

    void kill() {
        survey();
        members.forEach(ProcessHandle::destroyForcibly);
    }

    /** A script that started a rank ends at once, while the rank still saves its trace. */
    void awaitEnd(Duration limit) {
        long start = System.nanoTime();
        while (members.stream().anyMatch(ProcessTrees::isRunning) && System.nanoTime() - start < limit.toNanos()) {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    /** One that has ended counts as alive until its parent has asked for its status, but has no command any more. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private void survey() {
        members.addAll(roots);
        for (ProcessHandle root : roots) {
            if (root.isAlive()) root.descendants().forEach(members::add);
        }
    }
}
