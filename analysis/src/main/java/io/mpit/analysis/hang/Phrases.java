package io.mpit.analysis.hang;

import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.Collection;
import java.util.Locale;

/** Waits and ranks in words. */
final class Phrases {
    private Phrases() {}

    /** For example {@code rank 0 has waited 3 s in recv for a message from rank 1 (tag 7, communicator "world")}. */
    static String waiting(RankState rank, BlockedThread thread, Wait wait) {
        Envelope envelope = wait.envelope();
        String peer = peer(envelope);
        String what = switch (wait.cause()) {
            case MESSAGE -> "a message from " + peer + " " + address(rank, envelope);
            case RECEIVER -> peer + " to receive " + Units.bytes(envelope.bytes()) + " " + address(rank, envelope);
            case SPACE -> peer + " to make room on their link";
            case COLLECTIVE -> peer + " (" + communicator(rank, envelope.communicator()) + ")";
        };
        return "rank " + rank.rank() + " has waited " + Units.duration(rank.ageNanos(envelope.sinceNanos())) + " in "
                + thread.operation() + " for " + what;
    }

    static String peer(Envelope envelope) {
        return envelope.peer() == Envelope.ANY ? "any rank" : "rank " + envelope.peer();
    }

    static String address(RankState rank, Envelope envelope) {
        String tag = envelope.tag() == Envelope.ANY ? "any tag" : "tag " + envelope.tag();
        return "(" + tag + ", " + communicator(rank, envelope.communicator()) + ")";
    }

    static String communicator(RankState rank, long id) {
        return "communicator \"" + rank.communicatorName(id) + "\"";
    }

    /** What a rank does, to follow its name. */
    static String doing(RankState rank) {
        return switch (rank.condition()) {
            case DEAD -> "has died";
            case FINALIZING, FINALIZED -> "has called Finalize";
            case STOPPED -> "is stopped";
            case STARTING -> "has not finished Init";
            case RUNNING ->
                rank.blocked().isEmpty()
                        ? "is busy"
                        : "is blocked in " + rank.blocked().getFirst().operation();
        };
    }

    /** What a rank does, as a label: {@code busy}, {@code blocked in recv} or {@code dead, blocked in recv}. */
    static String activity(RankState rank) {
        String blocked = rank.blocked().isEmpty()
                ? ""
                : "blocked in " + rank.blocked().getFirst().operation();
        if (rank.condition() == RankState.Condition.RUNNING) return blocked.isEmpty() ? "busy" : blocked;
        return rank.condition().name().toLowerCase(Locale.ROOT) + (blocked.isEmpty() ? "" : ", " + blocked);
    }

    /** For example {@code rank 1 waits} or {@code ranks 1, 2 wait}. */
    static String ranksDo(Collection<Integer> ranks, String singular, String plural) {
        return Words.ranks(ranks) + " " + (ranks.size() == 1 ? singular : plural);
    }
}
