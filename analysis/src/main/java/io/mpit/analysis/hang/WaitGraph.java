package io.mpit.analysis.hang;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Finds the ranks that nothing can ever wake.
 *
 * <p>Every rank that sleeps starts out as stuck, and is cleared once one of its threads could be released: by a rank
 * that is not stuck or cannot be seen, by a frame in flight, or by a collective that can advance inside a sleeping
 * peer. What is left is a deadlock.
 *
 * <p>That holds although the records were written at different times. The first stuck rank to wake would need a frame
 * from another stuck rank. Their counts of frames agree, so that frame was sent after its sender's record, and the
 * sender woke earlier still.
 */
final class WaitGraph {
    private final JobState job;
    private final SortedSet<Integer> stuck = new TreeSet<>();
    private final Map<Integer, Set<Wait.Collective>> advancing = new HashMap<>();

    /** An edge of the graph: a thread of {@code rank} waits for {@code peer}. */
    record Step(RankState rank, BlockedThread thread, Wait awaited, int peer) {}

    /** @param movesUnaided which ranks may communicate even though a thread of theirs sleeps */
    WaitGraph(JobState job, Predicate<RankState> movesUnaided) {
        this.job = job;
        for (RankState rank : job.ranks()) {
            if (!rank.blocked().isEmpty() && !movesUnaided.test(rank)) stuck.add(rank.rank());
        }
        clearThoseThatCanWake();
    }

    SortedSet<Integer> stuck() {
        return stuck;
    }

    /** Disjoint cycles among the stuck ranks; every other stuck rank leads into one of them. */
    List<List<Step>> cycles() {
        List<List<Step>> cycles = new ArrayList<>();
        Set<Integer> visited = new HashSet<>();
        for (int start : stuck) {
            Map<Integer, Step> path = new LinkedHashMap<>();
            int at = start;
            while (visited.add(at)) {
                Step step = hopelessStep(job.rank(at));
                path.put(at, step);
                at = step.peer();
            }
            Step closing = path.get(at);
            if (closing != null) {
                List<Step> steps = List.copyOf(path.values());
                cycles.add(steps.subList(steps.indexOf(closing), steps.size()));
            }
        }
        return cycles;
    }

    private void clearThoseThatCanWake() {
        Map<Integer, Set<Integer>> waitersFor = new HashMap<>();
        for (int number : stuck) {
            RankState rank = job.rank(number);
            for (Wait wait : rank.allWaits()) {
                for (int peer : job.awaited(rank, wait)) {
                    waitersFor.computeIfAbsent(peer, _ -> new HashSet<>()).add(number);
                }
            }
        }
        SequencedSet<Integer> pending = new LinkedHashSet<>(stuck);
        while (!pending.isEmpty()) {
            int number = pending.removeFirst();
            if (stuck.contains(number) && review(job.rank(number))) {
                pending.addAll(waitersFor.getOrDefault(number, Set.of()));
            }
        }
    }

    /** Returns whether the rank turned out able to do more than was known. */
    private boolean review(RankState rank) {
        for (BlockedThread thread : rank.blocked()) {
            if (canWake(rank, thread)) return stuck.remove(rank.rank());
        }
        Set<Wait.Collective> collectives = advancing.computeIfAbsent(rank.rank(), _ -> new HashSet<>());
        boolean grew = false;
        for (Wait wait : rank.allWaits()) {
            if (wait.cause() == Wait.Cause.COLLECTIVE && canEnd(rank, wait)) grew |= collectives.add(wait.collective());
        }
        return grew;
    }

    private boolean canWake(RankState rank, BlockedThread thread) {
        return thread.anySuffices()
                ? rank.waitsOmitted() || thread.waits().stream().anyMatch(wait -> canEnd(rank, wait))
                : thread.waits().stream().allMatch(wait -> canEnd(rank, wait));
    }

    private boolean canEnd(RankState rank, Wait wait) {
        for (int peer : job.awaited(rank, wait)) {
            if (!stuck.contains(peer) || JobState.inFlight(rank, job.rank(peer))) return true;
            if (wait.cause() == Wait.Cause.COLLECTIVE && job.rank(peer).waitsOmitted()) return true;
            if (advancing.getOrDefault(peer, Set.of()).contains(wait.collective())) return true;
        }
        return false;
    }

    /** A wait that cannot end; one for another rank if there is one, since that says more. */
    private Step hopelessStep(RankState rank) {
        List<Step> forItself = new ArrayList<>();
        for (BlockedThread thread : rank.blocked()) {
            for (Wait wait : thread.waits()) {
                if (canEnd(rank, wait)) continue;
                for (int peer : job.awaited(rank, wait)) {
                    Step step = new Step(rank, thread, wait, peer);
                    if (peer != rank.rank()) return step;
                    forItself.add(step);
                }
            }
        }
        return forItself.getFirst();
    }
}
