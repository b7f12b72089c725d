package io.mpit.analysis.hang;

import io.mpit.analysis.hang.HangFinding.Kind;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a queued message that a blocked receive would take but for its tag, communicator or source. */
final class NearMisses {
    private NearMisses() {}

    /** At most one for each blocked thread. */
    static List<HangFinding> of(JobState job, Set<Integer> stuck) {
        List<HangFinding> findings = new ArrayList<>();
        for (RankState rank : job.ranks()) {
            // Taking senders in a fixed order is normal, so another source is worth a word only in a deadlock.
            List<String> suspects = stuck.contains(rank.rank())
                    ? List.of("tag", "communicator", "source")
                    : List.of("tag", "communicator");
            for (BlockedThread thread : rank.blocked()) {
                suspects.stream()
                        .flatMap(field -> differingIn(field, rank, thread).stream())
                        .findFirst()
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    private static Optional<HangFinding> differingIn(String field, RankState rank, BlockedThread thread) {
        for (Wait wait : thread.waits()) {
            if (wait.cause() != Wait.Cause.MESSAGE) continue;
            for (Envelope message : rank.unexpected().oldest()) {
                if (!differences(wait.envelope(), message).equals(List.of(field))) continue;
                return Optional.of(new HangFinding(
                        Kind.NEAR_MISS,
                        List.of(rank.rank(), message.peer()),
                        "near miss: rank " + rank.rank() + " holds a message that would match but for its " + field,
                        List.of(
                                Phrases.waiting(rank, thread, wait),
                                "it holds " + Units.bytes(message.bytes()) + " from " + Phrases.peer(message) + " "
                                        + Phrases.address(rank, message))));
            }
        }
        return Optional.empty();
    }

    private static List<String> differences(Envelope receive, Envelope message) {
        List<String> fields = new ArrayList<>();
        if (receive.tag() != Envelope.ANY && receive.tag() != message.tag()) fields.add("tag");
        if (receive.communicator() != message.communicator()) fields.add("communicator");
        if (receive.peer() != Envelope.ANY && receive.peer() != message.peer()) fields.add("source");
        return fields;
    }
}
