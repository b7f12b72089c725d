package io.mpit.analysis.hang;

import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What a job's waits amount to.
 *
 * @param stuck the ranks that nothing can ever wake
 * @param findings the gravest first
 */
public record Diagnosis(JobState job, List<Integer> stuck, List<HangFinding> findings) {
    /** From one look. Only a thread that has not shown itself yet can prove it wrong. */
    public static Diagnosis of(JobState job) {
        return of(job, RankState::othersMayCall);
    }

    /** From two looks: a rank is stuck only if it slept in the same calls through both. */
    public static Diagnosis of(JobState earlier, JobState later) {
        return of(later, rank -> {
            RankState before = earlier.find(rank.rank());
            return rank.othersMayCall() || before == null || !before.blocked().equals(rank.blocked());
        });
    }

    public boolean deadlocked() {
        return !stuck.isEmpty();
    }

    /** The ranks grouped by what they are doing, such as {@code ranks 0-62: blocked in barrier}. */
    public List<String> overview() {
        Map<String, List<Integer>> byActivity = new LinkedHashMap<>();
        for (RankState rank : job.ranks()) {
            byActivity
                    .computeIfAbsent(Phrases.activity(rank), _ -> new ArrayList<>())
                    .add(rank.rank());
        }
        List<String> groups = new ArrayList<>();
        byActivity.forEach((activity, ranks) -> groups.add(Words.ranks(ranks) + ": " + activity));
        return groups;
    }

    private static Diagnosis of(JobState job, Predicate<RankState> movesUnaided) {
        WaitGraph graph = new WaitGraph(job, movesUnaided);
        List<HangFinding> findings = new ArrayList<>();
        findings.addAll(graph.stuck().isEmpty() ? CycleFindings.unproven(job) : CycleFindings.deadlocks(graph));
        findings.addAll(CollectiveFindings.of(job));
        findings.addAll(NearMisses.of(job, graph.stuck()));
        findings.addAll(PeerFindings.of(job));
        findings.sort(Comparator.comparing(HangFinding::kind));
        return new Diagnosis(job, List.copyOf(graph.stuck()), List.copyOf(findings));
    }
}
