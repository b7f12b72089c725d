package io.mpit.analysis.hang;

import io.mpit.analysis.hang.HangFinding.Kind;
import io.mpit.analysis.hang.RankState.Condition;
import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the ranks that hold others up without waiting themselves: ended, stopped, busy or out of sight. */
final class PeerFindings {
    private PeerFindings() {}

    static List<HangFinding> of(JobState job) {
        Map<Integer, Set<Integer>> waitersFor = waitersFor(job);
        List<HangFinding> findings = new ArrayList<>();
        waitersFor.forEach((number, waiters) -> {
            RankState peer = job.find(number);
            if (peer == null) return;
            String summary = Phrases.ranksDo(waiters, "waits", "wait") + " for rank " + number + ", which ";
            if (hasEnded(peer) && !endedTogether(job, peer, waiters)) {
                findings.add(
                        new HangFinding(Kind.ENDED_PEER, List.of(number), summary + Phrases.doing(peer), List.of()));
            } else if (peer.blocked().isEmpty()) {
                findings.add(
                        new HangFinding(Kind.BUSY_PEER, List.of(number), summary + Phrases.doing(peer), List.of()));
            }
        });

        List<Integer> stopped = job.ranks().stream()
                .filter(rank -> rank.condition() == Condition.STOPPED)
                .map(RankState::rank)
                .toList();
        if (!stopped.isEmpty()) {
            String summary = Phrases.ranksDo(stopped, "is", "are") + " stopped or frozen";
            findings.add(new HangFinding(Kind.STOPPED, stopped, summary, List.of()));
        }

        List<Integer> unseen = job.unseen();
        if (!unseen.isEmpty()) {
            findings.add(
                    new HangFinding(
                            Kind.UNSEEN,
                            unseen,
                            "cannot see " + Words.ranks(unseen) + " of " + job.size(),
                            List.of(
                                    "such a rank has ended, has not started, or runs on another node; waits for it prove nothing")));
        }
        return findings;
    }

    /** By awaited rank. A wildcard waits for nobody in particular, unless everyone who could answer has ended. */
    private static Map<Integer, Set<Integer>> waitersFor(JobState job) {
        Map<Integer, Set<Integer>> waiters = new TreeMap<>();
        for (RankState rank : job.ranks()) {
            if (rank.condition() == Condition.FINALIZING) continue;
            for (BlockedThread thread : rank.blocked()) {
                for (Wait wait : thread.waits()) {
                    List<Integer> others = new ArrayList<>(job.awaited(rank, wait));
                    others.remove(Integer.valueOf(rank.rank()));
                    if (wait.peer() == Envelope.ANY && !allEnded(job, others)) continue;
                    for (int peer : others) {
                        waiters.computeIfAbsent(peer, _ -> new TreeSet<>()).add(rank.rank());
                    }
                }
            }
        }
        return waiters;
    }

    private static boolean allEnded(JobState job, List<Integer> ranks) {
        return ranks.stream().map(job::find).allMatch(rank -> rank != null && hasEnded(rank));
    }

    private static boolean hasEnded(RankState rank) {
        return switch (rank.condition()) {
            case STARTING, RUNNING, STOPPED -> false;
            case FINALIZING, FINALIZED, DEAD -> true;
        };
    }

    /** When a hung job is killed, the deaths are not why it hung. */
    private static boolean endedTogether(JobState job, RankState peer, Set<Integer> waiters) {
        return peer.condition() == Condition.DEAD
                && !peer.blocked().isEmpty()
                && waiters.stream().allMatch(waiter -> job.rank(waiter).condition() == Condition.DEAD);
    }
}
