package io.mpit.job.launch;

import io.mpit.job.os.Orphans;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The ranks of a job, and what they have started and left behind. */
final class Family implements AutoCloseable {
    private static final Duration REAPING_INTERVAL = Duration.ofSeconds(30);

    private final Set<ProcessHandle> ranks = ConcurrentHashMap.newKeySet();

    private final ProcessHandle watchdog;
    private final Thread reaper = Thread.ofPlatform().daemon().unstarted(this::adoptAndReap);

    /** Every other child of this process is taken for the job's. */
    Family(ProcessHandle watchdog) {
        this.watchdog = watchdog;
    }

    void add(Process rank) {
        ranks.add(rank.toHandle());
    }

    /** Call it once the ranks have been started, so that it does not delay them. */
    void adoptOrphans() {
        reaper.start();
    }

    ProcessTrees trees() {
        List<ProcessHandle> roots = new ArrayList<>(ranks);
        roots.addAll(orphans());
        return new ProcessTrees(roots);
    }

    @Override
    public void close() {
        reaper.interrupt();
    }

    private List<ProcessHandle> orphans() {
        return ProcessHandle.current()
                .children()
                .filter(child -> !ranks.contains(child) && !child.equals(watchdog))
                .toList();
    }

    private void adoptAndReap() {
        Orphans.adopt();
        try {
            while (true) {
                Thread.sleep(REAPING_INTERVAL);
                for (ProcessHandle orphan : orphans()) Orphans.reap(orphan.pid());
            }
        } catch (InterruptedException jobHasEnded) {
            // What is left goes to the system when this process exits.
        }
    }
}
