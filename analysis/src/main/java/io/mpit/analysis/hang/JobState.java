package io.mpit.analysis.hang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One look at a job: the ranks that could be read, and how many there are in all. */
public final class JobState {
    private final SortedMap<Integer, RankState> seen = new TreeMap<>();
    private final Map<Long, List<Integer>> seenMembers = new HashMap<>();
    private final List<Integer> everyone;

    public JobState(int size, Collection<RankState> ranks) {
        everyone = IntStream.range(0, size).boxed().toList();
        for (RankState rank : ranks) seen.put(rank.rank(), rank);
        for (RankState rank : seen.values()) {
            for (long id : rank.communicators().keySet()) {
                seenMembers.computeIfAbsent(id, _ -> new ArrayList<>()).add(rank.rank());
            }
        }
    }

    public int size() {
        return everyone.size();
    }

    /** The ranks that could be read, in order. */
    public Collection<RankState> ranks() {
        return List.copyOf(seen.values());
    }

    /** The ranks that could not be read. */
    public List<Integer> unseen() {
        return everyone.stream().filter(rank -> !seen.containsKey(rank)).toList();
    }

    @Nullable
    RankState find(int rank) {
        return seen.get(rank);
    }

    RankState rank(int rank) {
        return Objects.requireNonNull(seen.get(rank));
    }

    List<Integer> seenMembers(long communicator) {
        return seenMembers.getOrDefault(communicator, List.of());
    }

    /** Who could end the wait. For a wildcard that is any member, and while a member is unaccounted for, anyone. */
    List<Integer> awaited(RankState waiter, Wait wait) {
        if (wait.peer() != Envelope.ANY) return List.of(wait.peer());
        long id = wait.envelope().communicator();
        RankState.Membership membership = waiter.communicators().get(id);
        List<Integer> members = seenMembers(id);
        return membership != null && members.size() == membership.size() ? members : everyone;
    }

    /** Whether a frame between two ranks was sent and not yet handled, as far as their records show. */
    static boolean inFlight(RankState one, RankState other) {
        RankState.Link out = one.link(other.rank());
        RankState.Link back = other.link(one.rank());
        return out.sent() != back.received() || back.sent() != out.received();
    }
}
