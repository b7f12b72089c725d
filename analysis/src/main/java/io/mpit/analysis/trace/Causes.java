package io.mpit.analysis.trace;

import io.mpit.sampler.trace.TraceFormatException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says how early an event can have happened, given the sends and barriers of other machines delivered so far. */
final class Causes {
    static final long ANY_TIME = Long.MIN_VALUE;
    static final long NOT_YET = Long.MAX_VALUE;

    private final Set<Integer> unendedRanks = new HashSet<>();
    private final Map<Integer, String> clocks = new HashMap<>();
    private final Map<Message.Id, Long> sendTimes = new BoundedMap<>();

    /** By the id with a sequence number of 0. */
    private final Map<Message.Id, Long> latestSequences = new BoundedMap<>();

    private final Meetings<Long> barriers;

    Causes(List<RankEvents> ranks) {
        ranks.forEach(rank -> clocks.put(rank.rank(), rank.header().clock()));
        unendedRanks.addAll(clocks.keySet());
        barriers = new Meetings<>(ranks.getFirst().header().size());
    }

    /** Returns the earliest time of a rank's next event, {@link #ANY_TIME}, or {@link #NOT_YET}. */
    long earliestNanos(RankEvents rank) throws TraceFormatException {
        if (rank.kind().followsSend()) return afterSend(rank.messageId());
        if (rank.kind() == EventKind.COLLECTIVE_ENDED && isBarrier(rank.collective())) {
            Collective.Id id = rank.collective().id();
            if (barriers.awaitsMembers(id)) return NOT_YET;
            Long lastArrival = barriers.latest(id);
            return lastArrival == null ? ANY_TIME : lastArrival + 1;
        }
        return ANY_TIME;
    }

    private long afterSend(Message.Id id) {
        if (!crossesMachines(id)) return ANY_TIME;
        Long sent = sendTimes.get(id);
        if (sent != null) return sent + 1;
        boolean stillToCome = unendedRanks.contains(id.sender())
                && latestSequences.getOrDefault(id.withSequence(0), Long.MIN_VALUE) < id.sequence();
        return stillToCome ? NOT_YET : ANY_TIME;
    }

    /** Takes note of a delivered event, and returns whether another machine may have been waiting for it. */
    boolean note(RankEvents rank, long nanos) throws TraceFormatException {
        switch (rank.kind()) {
            case SEND_POSTED -> {
                Message.Id id = rank.messageId();
                if (!crossesMachines(id)) return false;
                sendTimes.put(id, nanos);
                latestSequences.merge(id.withSequence(0), id.sequence(), Math::max);
                return true;
            }
            case COLLECTIVE_BEGUN -> {
                Collective collective = rank.collective();
                if (!isBarrier(collective)) return false;
                Long before = barriers.latest(collective.id());
                barriers.arrive(collective.id(), before == null ? nanos : Math.max(before, nanos));
                return !barriers.awaitsMembers(collective.id());
            }
            case END -> {
                unendedRanks.remove(rank.rank());
                return true;
            }
            case RECEIVE_COMPLETED -> sendTimes.remove(rank.messageId());
            case COLLECTIVE_ENDED -> barriers.depart(rank.collective().id());
            case COMMUNICATOR_MADE -> barriers.join(rank.communicator(), rank.communicatorSize());
            default -> {
                // No other event is known to come before one of another machine.
            }
        }
        return false;
    }

    private boolean crossesMachines(Message.Id id) {
        String sender = clocks.get(id.sender());
        String receiver = clocks.get(id.receiver());
        return sender != null && receiver != null && !sender.equals(receiver);
    }

    /** Returns whether no member can finish before all have begun. */
    private boolean isBarrier(Collective collective) {
        return !barriers.hasTwoGroups(collective.id().communicator())
                && (collective.operation().equals("barrier")
                        || (collective.operation().equals("allreduce") && collective.bytes() > 0));
    }
}
