package io.mpit.analysis.hang;

import io.mpit.analysis.hang.HangFinding.Kind;
import io.mpit.analysis.hang.WaitGraph.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Puts the cycles of a wait graph into words. */
final class CycleFindings {
    private CycleFindings() {}

    static List<HangFinding> deadlocks(WaitGraph graph) {
        List<List<Step>> cycles = graph.cycles();
        Set<Integer> behind = new TreeSet<>(graph.stuck());
        cycles.forEach(cycle -> ranks(cycle).forEach(behind::remove));
        List<HangFinding> findings = new ArrayList<>();
        for (List<Step> cycle : cycles) {
            List<String> details = evidence(cycle);
            if (cycle.stream().allMatch(step -> step.awaited().cause() == Wait.Cause.RECEIVER)) {
                details.add("each sends before it receives: use sendRecv, or post an iRecv first");
                details.add("a send waits if it is synchronous, above comm_eager_limit or past comm_unexpected_limit");
            }
            if (findings.size() == cycles.size() - 1 && !behind.isEmpty()) {
                details.add(Phrases.ranksDo(behind, "is", "are") + " stuck as well");
            }
            findings.add(new HangFinding(Kind.DEADLOCK, ranks(cycle), "deadlock: " + arrows(cycle), details));
        }
        return findings;
    }

    /** Cycles that hold only if no other thread steps in. */
    static List<HangFinding> unproven(JobState job) {
        WaitGraph graph = new WaitGraph(job, _ -> false);
        List<Integer> threaded = graph.stuck().stream()
                .filter(rank -> job.rank(rank).othersMayCall())
                .toList();
        if (threaded.isEmpty()) return List.of();
        List<HangFinding> findings = new ArrayList<>();
        for (List<Step> cycle : graph.cycles()) {
            List<String> details = evidence(cycle);
            details.add(Phrases.ranksDo(threaded, "has", "have")
                    + " other threads, which may yet send or receive; if none will, the job is stuck");
            findings.add(new HangFinding(Kind.CYCLE, ranks(cycle), "waiting in a circle: " + arrows(cycle), details));
        }
        return findings;
    }

    private static List<String> evidence(List<Step> cycle) {
        List<String> lines = new ArrayList<>();
        for (Step step : cycle) lines.add(Phrases.waiting(step.rank(), step.thread(), step.awaited()));
        return lines;
    }

    private static List<Integer> ranks(List<Step> cycle) {
        return cycle.stream().map(step -> step.rank().rank()).toList();
    }

    private static String arrows(List<Step> cycle) {
        StringBuilder text = new StringBuilder("rank " + cycle.getFirst().rank().rank());
        for (Step step : cycle) text.append(" -> rank ").append(step.peer());
        return text.toString();
    }
}
