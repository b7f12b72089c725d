package io.mpit.analysis.live;

import io.mpit.Liveness;
import io.mpit.ProcessInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The processes of one job that can be seen. A process outside any job is a job of one, named after its program.
 *
 * @param id tells jobs of one name apart
 * @param processes by rank, and never none
 */
public record WatchedJob(String name, String id, int size, List<WatchedProcess> processes) {
    /** The jobs that the processes belong to, oldest first. */
    static List<WatchedJob> of(Collection<WatchedProcess> processes) {
        Map<String, Map<Integer, WatchedProcess>> ranksById = new HashMap<>();
        for (WatchedProcess process : processes) {
            ranksById
                    .computeIfAbsent(idOf(process.info()), _ -> new TreeMap<>())
                    .merge(process.rank(), process, WatchedJob::later);
        }
        List<WatchedJob> jobs = new ArrayList<>();
        for (Map.Entry<String, Map<Integer, WatchedProcess>> job : ranksById.entrySet()) {
            List<WatchedProcess> ranks = List.copyOf(job.getValue().values());
            ProcessInfo first = ranks.getFirst().info();
            jobs.add(new WatchedJob(first.displayName(), job.getKey(), Math.max(1, first.size()), ranks));
        }
        jobs.sort((a, b) -> Long.compare(a.startMillis(), b.startMillis()));
        return jobs;
    }

    private static String idOf(ProcessInfo process) {
        if (!process.jobId().isEmpty()) return process.jobId();
        return process.pid() + "-" + Long.toString(process.startMillis(), Character.MAX_RADIX);
    }

    /** One rank can be seen twice: in two snapshots, or through its page and through JMX. */
    private static WatchedProcess later(WatchedProcess one, WatchedProcess other) {
        return other.lastSeenMillis() > one.lastSeenMillis() ? other : one;
    }

    /** Whether any of its processes exists, be it running or stopped. */
    public boolean isAlive() {
        for (WatchedProcess process : processes) {
            if (process.liveness() != Liveness.DEAD) return true;
        }
        return false;
    }

    /** The ranks that cannot be seen. */
    public List<Integer> unseen() {
        BitSet unseen = new BitSet();
        unseen.set(0, size);
        for (WatchedProcess process : processes) unseen.clear(process.rank());
        return unseen.isEmpty() ? List.of() : unseen.stream().boxed().toList();
    }

    /** The wall clock when its first rank began. */
    public long startMillis() {
        long start = Long.MAX_VALUE;
        for (WatchedProcess process : processes) {
            start = Math.min(start, process.info().startMillis());
        }
        return start;
    }

    /** The wall clock when any of its ranks last showed life. */
    public long lastSeenMillis() {
        long last = Long.MIN_VALUE;
        for (WatchedProcess process : processes) last = Math.max(last, process.lastSeenMillis());
        return last;
    }
}
