package io.mpit.exporters.prometheus;

import io.mpit.analysis.live.WatchedJob;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives each job a label that no other has, and that it keeps while it runs: its name, if that is free. */
final class JobLabels {
    private Map<String, String> labelsById = Map.of();

    /** The jobs by label. One that has ended is left out once a later one wants its label. */
    Map<String, WatchedJob> assign(List<WatchedJob> oldestFirst) {
        Map<String, WatchedJob> byLabel = new LinkedHashMap<>();
        List<WatchedJob> alive =
                oldestFirst.stream().filter(WatchedJob::isAlive).toList();
        for (WatchedJob job : alive) {
            String kept = labelsById.get(job.id());
            if (kept != null) byLabel.put(kept, job);
        }
        for (WatchedJob job : alive) {
            if (labelsById.containsKey(job.id())) continue;
            String label = job.name();
            while (byLabel.putIfAbsent(label, job) != null) label += "#" + job.id();
        }
        for (WatchedJob job : oldestFirst.reversed()) {
            if (!job.isAlive()) byLabel.putIfAbsent(labelsById.getOrDefault(job.id(), job.name()), job);
        }
        Map<String, String> assigned = new HashMap<>();
        byLabel.forEach((label, job) -> assigned.put(job.id(), label));
        labelsById = assigned;
        return byLabel;
    }
}
