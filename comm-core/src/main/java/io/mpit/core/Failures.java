package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import io.mpit.job.RankEndListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the end of a rank into errors for whatever depends on it, so that nothing hangs.
 *
 * <p>A rank that ends before Finalize has failed. That fails the operations which name it, and the wildcard receives and
 * collectives of its communicators. Ranks pass the news on, since a collective may depend on a rank that it never
 * hears from. A rank in Finalize has not failed, but will send and receive nothing more of the program's.
 */
final class Failures implements RankEndListener {
    private final Engine engine;

    /** The cause by rank, as words to follow it. */
    private final Map<Integer, String> failed = new LinkedHashMap<>();

    /** Ranks that the launcher says have ended. What they sent may not have been read yet. */
    private final List<Peer> reported = new ArrayList<>();

    private final Map<Peer, String> toCutOff = new LinkedHashMap<>();
    private final Set<Integer> missed = new HashSet<>();
    private boolean exist;

    Failures(Engine engine) {
        this.engine = engine;
    }

    /** Whether any rank has ended or is finalizing. Until then no operation needs a closer look. */
    boolean exist() {
        return exist;
    }

    /** Takes the launcher's word, on any thread and without the lock. */
    @Override
    public void rankEnded(int rank, boolean orderly, String cause) {
        if (orderly) return;
        engine.lock();
        try {
            Peer peer = engine.peers.byRank(rank);
            peer.launcherCause = cause;
            reported.add(peer);
            engine.sleepers.wakeWatcher();
        } finally {
            engine.unlock();
        }
    }

    boolean hasNotices() {
        return !reported.isEmpty() || !toCutOff.isEmpty();
    }

    /** Runs just after the sockets were served, so that a reported rank with no link has left nothing behind. */
    int actOnNotices() {
        if (!hasNotices()) return 0;
        for (Peer peer : reported) {
            if (peer.link == null) end(peer, String.valueOf(peer.launcherCause));
        }
        reported.clear();
        Map<Peer, String> cuts = new LinkedHashMap<>(toCutOff);
        toCutOff.clear();
        cuts.forEach(this::cutOff);
        return 1;
    }

    void onLinkClosed(Peer peer, String cause) {
        String lost = peer.isFinalizing() ? "has finalized and ended" : "has failed: " + cause;
        end(peer, peer.launcherCause != null ? peer.launcherCause : lost);
    }

    /** Ends the link from this side. */
    void cutOff(Peer peer, String cause) {
        if (peer.link != null) peer.link.close();
        end(peer, cause);
    }

    /** For a caller that is walking the peer's queues. */
    void cutOffSoon(Peer peer, String cause) {
        toCutOff.putIfAbsent(peer, cause);
    }

    void onFinalizing(Peer peer, int stage) {
        peer.finalizeStage = Math.max(peer.finalizeStage, stage);
        sweep();
    }

    void onRumour(Peer from, int rank) {
        if (rank < 0 || rank >= engine.size) throw new ProtocolException("it reported the failure of no rank");
        if (noteFailure(rank, "has failed, as rank " + from.rank + " reports")) sweep();
    }

    /** Tells a peer that has just connected what the others have been told. */
    void brief(Peer peer) {
        for (int rank : failed.keySet()) peer.outbox.control(Wire.FAILED, rank, 0);
        if (engine.finalizeStage > 0) peer.outbox.control(Wire.FINALIZING, engine.finalizeStage, 0);
    }

    void enterFinalizeStage(int stage) {
        engine.finalizeStage = stage;
        engine.unexpected.refuseAll();
        tellAll(Wire.FINALIZING, stage);
    }

    /** Completes a send that is starting, if it cannot go. */
    boolean refuses(Send send) {
        Conversation to = send.conversation();
        if (to.peer.hasEnded()) {
            to.peer.outbox.abandon(send);
            return true;
        }
        if (to.channel.role == Channel.Role.PROGRAM) return false;
        send.failure = failureAmong(to.channel);
        if (send.failure != null) to.peer.outbox.finish(send);
        return send.failure != null;
    }

    /** Fails a receive or a probe that has found nothing, if it never can. */
    boolean refuses(Selection wanted) {
        CommException cause = whyNoMessage(wanted);
        if (cause != null) fail(wanted, cause);
        return cause != null;
    }

    /**
     * Why the program would block for ever on this request, or null. It is not failed sooner, since a program may
     * test a receive that no one answers, and cancel it.
     */
    @Nullable
    CommException whyHopeless(Request request) {
        if (!exist || !(request instanceof Selection wanted) || !wanted.isUnmatched()) return null;
        if (wanted.channel().role != Channel.Role.PROGRAM) return null;
        if (wanted.peerRank != Communicator.ANY_SOURCE) {
            Peer peer = engine.peers.byRank(wanted.peerRank);
            String tag = wanted.tag == Communicator.ANY_TAG ? "" : " with tag " + wanted.tag;
            return peer.isFinalizing()
                    ? peer.finalizedError("without sending the message" + tag + " awaited here")
                    : null;
        }
        Group senders = wanted.channel().senders();
        if (senders.contains(engine.rank) && (senders.size() == 1 || engine.calls.mayHaveOtherThreads())) return null;
        for (int i = 0; i < senders.size(); i++) {
            int rank = senders.worldRank(i);
            if (rank != engine.rank && !engine.peers.isFinalizing(rank)) return null;
        }
        return new CommException(ErrorClass.PROC_ABORTED, "every rank that could send the message has called Finalize");
    }

    /** The error of an operation that needed a rank which has failed. The launcher hears of it, to blame that rank. */
    CommException lossOf(int rank, String cause) {
        if (missed.add(rank)) engine.job.reportLoss(rank);
        return Errors.gone(rank, cause);
    }

    void fail(Selection wanted, CommException cause) {
        wanted.failure = cause;
        switch (wanted) {
            case Receive receive -> engine.recipient.abandon(receive);
            case Probe probe -> engine.unexpected.abandon(probe);
        }
    }

    private void end(Peer peer, String cause) {
        if (peer.hasEnded()) return;
        peer.endCause = cause;
        peer.outbox.abandon();
        for (Envelope message : peer.incoming.values()) engine.recipient.finishIfComplete(message);
        if (!peer.isFinalizing()) noteFailure(peer.rank, cause);
        sweep();
    }

    private boolean noteFailure(int rank, String cause) {
        if (failed.putIfAbsent(rank, cause) != null) return false;
        engine.meters.failedRanks.increment();
        tellAll(Wire.FAILED, rank);
        return true;
    }

    private void tellAll(int kind, int what) {
        for (Peer peer : engine.peers.all()) {
            if (peer.link != null && peer.rank != engine.rank) peer.outbox.control(kind, what, 0);
        }
    }

    private void sweep() {
        exist = true;
        for (Receive receive : engine.matcher.postedReceives()) refuses(receive);
        for (Probe probe : engine.unexpected.probes()) refuses(probe);
        if (!failed.isEmpty()) {
            for (Peer peer : engine.peers.all()) peer.outbox.unfinished().forEach(this::takeBackIfDoomed);
        }
        engine.sleepers.wakeAll();
    }

    /** The receiver gives up a collective that has lost a rank, and would leave this send waiting for ever. */
    private void takeBackIfDoomed(Send send) {
        Channel channel = send.conversation().channel;
        if (channel.role == Channel.Role.PROGRAM || send.failure != null) return;
        send.failure = failureAmong(channel);
        if (send.failure != null) engine.sender.cancel(send);
    }

    private @Nullable CommException whyNoMessage(Selection wanted) {
        Channel channel = wanted.channel();
        if (wanted.peerRank == Communicator.ANY_SOURCE) return failureAmong(channel);
        Peer peer = engine.peers.byRank(wanted.peerRank);
        if (channel.role == Channel.Role.PROGRAM) return peer.hasEnded() ? peer.endedError() : null;
        CommException failure = failureAmong(channel);
        if (failure != null) return failure;
        if (peer.hasEnded()) return peer.endedError();
        return peer.finalizeStage >= channel.role.endsAtStage ? peer.finalizedError("without taking part") : null;
    }

    private @Nullable CommException failureAmong(Channel channel) {
        for (Map.Entry<Integer, String> rank : failed.entrySet()) {
            if (channel.involves(rank.getKey())) {
                return lossOf(rank.getKey(), rank.getValue());
            }
        }
        return null;
    }
}
