package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.transport.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What this rank keeps for another that it has used. */
final class Peer {
    final int rank;
    final Credits credits;
    final Outbox outbox;
    final PeerMeters meters;

    /** By context. */
    final LongMap<Conversation> conversations = new LongMap<>();

    /** Its messages that more frames may refer to, by its id for them. */
    final LongMap<Envelope> incoming = new LongMap<>();

    final List<DirectCopy> spareCopies = new ArrayList<>(0);

    /** Null until one side first sends or watches. */
    @Nullable
    Link link;

    long framesReceived;

    /** How far it has got in Finalize; see {@link Channel.Role}. */
    int finalizeStage;

    /** What the launcher said of its end, which tells more than a closed socket. */
    @Nullable
    String launcherCause;

    /** Why it has gone, as words to follow its rank; null while it may still send. */
    @Nullable
    String endCause;

    private final Failures failures;

    Peer(Engine engine, int rank) {
        failures = engine.failures;
        this.rank = rank;
        credits = new Credits(engine.creditShare());
        outbox = new Outbox(engine, this);
        meters = new PeerMeters(engine.lock, rank);
    }

    /** It will send no further message of the program's. */
    boolean isFinalizing() {
        return finalizeStage > 0;
    }

    boolean hasEnded() {
        return endCause != null;
    }

    CommException endedError() {
        return isFinalizing()
                ? Errors.gone(rank, String.valueOf(endCause))
                : failures.lossOf(rank, String.valueOf(endCause));
    }

    CommException finalizedError(String consequence) {
        return Errors.gone(rank, "has called Finalize " + consequence);
    }
}
