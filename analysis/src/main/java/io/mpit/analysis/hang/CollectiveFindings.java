package io.mpit.analysis.hang;

import io.mpit.analysis.hang.HangFinding.Kind;
import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds collectives that some members have not joined, or have joined with a different call. */
final class CollectiveFindings {
    private CollectiveFindings() {}

    static List<HangFinding> of(JobState job) {
        Map<Wait.Collective, Map<String, Set<Integer>>> callers = new LinkedHashMap<>();
        for (RankState rank : job.ranks()) {
            for (BlockedThread thread : rank.blocked()) {
                for (Wait wait : thread.waits()) {
                    if (wait.instance() == 0) continue;
                    callers.computeIfAbsent(wait.collective(), _ -> new LinkedHashMap<>())
                            .computeIfAbsent(wait.operation(), _ -> new TreeSet<>())
                            .add(rank.rank());
                }
            }
        }
        List<HangFinding> findings = new ArrayList<>();
        callers.forEach((collective, byOperation) -> examine(job, collective, byOperation, findings));
        return findings;
    }

    private static void examine(
            JobState job, Wait.Collective collective, Map<String, Set<Integer>> byOperation, List<HangFinding> into) {
        Set<Integer> inside = new TreeSet<>();
        byOperation.values().forEach(inside::addAll);
        String where = "collective number " + collective.instance() + " on "
                + Phrases.communicator(job.rank(inside.iterator().next()), collective.communicator());
        List<String> calls = new ArrayList<>();
        byOperation.forEach(
                (operation, ranks) -> calls.add(Phrases.ranksDo(ranks, "waits", "wait") + " in " + operation));

        List<String> named = List.copyOf(byOperation.keySet());
        if (named.size() > 1) {
            into.add(new HangFinding(
                    Kind.COLLECTIVE_MISMATCH, List.copyOf(inside), "ranks disagree on " + where, calls));
        }

        Map<String, List<Integer>> missingByActivity = new LinkedHashMap<>();
        List<Integer> missing = new ArrayList<>();
        for (int number : job.seenMembers(collective.communicator())) {
            RankState member = job.rank(number);
            RankState.Membership membership = member.communicators().get(collective.communicator());
            if (membership == null || membership.collectivesBegun() >= collective.instance()) continue;
            missing.add(number);
            missingByActivity
                    .computeIfAbsent(Phrases.doing(member), _ -> new ArrayList<>())
                    .add(number);
        }
        if (missing.isEmpty()) return;
        List<String> details = new ArrayList<>(calls);
        missingByActivity.forEach((doing, ranks) ->
                details.add((ranks.size() == 1 ? "" : "each of ") + Words.ranks(ranks) + " " + doing));
        String call = named.size() == 1 ? named.getFirst() + ", " : "";
        String summary = Phrases.ranksDo(missing, "is", "are") + " missing from " + call + where;
        into.add(new HangFinding(Kind.MISSING_FROM_COLLECTIVE, missing, summary, details));
    }
}
