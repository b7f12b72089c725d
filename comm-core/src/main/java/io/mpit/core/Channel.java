package io.mpit.core;

import io.mpit.core.group.Group;
import io.mpit.provider.Published;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A space of its own for matching. Each communicator has one for the program's messages and one for its collectives,
 * whose peers are world ranks. The public methods take the lock.
 */
public final class Channel {
    /** Whose traffic a channel carries, and the stage of Finalize from which a rank takes no more part in it. */
    enum Role {
        PROGRAM(1),
        COLLECTIVE(1),
        TOOLS(2),
        FINALIZE(Integer.MAX_VALUE);

        final int endsAtStage;

        Role(int endsAtStage) {
            this.endsAtStage = endsAtStage;
        }
    }

    final long context;
    final Role role;
    final Matcher.Scope scope;
    private final Engine engine;

    /** By the rank that users name. */
    private final LongMap<Conversation> byRank = new LongMap<>();

    /** Also those that began before this side had made the communicator. */
    private final LongMap<Conversation> byWorldRank = new LongMap<>();

    private Group addressed = Group.EMPTY;
    private Group local = Group.EMPTY;
    private Group remote = Group.EMPTY;

    /** The unfinished operations that are not in the posted queue. */
    private int holds;

    private boolean retired;
    /** Null for the library's own traffic, and until this side has made the communicator. */
    @Nullable
    ChannelMeters meters;

    int forbiddenPatterns;
    boolean exactLength;

    Channel(Engine engine, long context, Role role, Matcher.Scope scope) {
        this.engine = engine;
        this.context = context;
        this.role = role;
        this.scope = scope;
    }

    /** Starts a send whose payload is bound. */
    public void start(Send send, int destination, int tag) {
        send.flags = 0;
        startFlagged(send, destination, tag);
    }

    /** Sends, in place of the data that a receive expects, word that a collective has failed. */
    public void startFailureNotice(Send send, int destination, int tag) {
        send.payload.clear();
        send.flags = Wire.FAILURE_NOTICE;
        startFlagged(send, destination, tag);
    }

    /**
     * Starts a receive whose payload is bound.
     *
     * @param urgent whether the thread is about to block on it
     */
    public void start(Receive receive, int source, int tag, boolean urgent) {
        receive.urgent = urgent;
        receive.ask(this, source, tag);
        startAsked(receive);
    }

    /** Takes back a receive if it has not matched; it is then done. One that has matched finishes by itself. */
    public void cancel(Receive receive) {
        engine.lock();
        try {
            if (!receive.isUnmatched()) return;
            receive.cancelled = true;
            engine.recipient.abandon(receive);
        } finally {
            engine.unlock();
        }
    }

    void startFlagged(Send send, int destination, int tag) {
        while (!tryStart(send, destination, tag)) engine.peers.connect(addressed.worldRank(destination));
    }

    void startAsked(Receive receive) {
        engine.lock();
        try {
            aim(receive);
            engine.recipient.start(receive);
        } finally {
            engine.unlock();
        }
    }

    /** Sets the key of what has been asked for. */
    void aim(Selection wanted) {
        if (retired) throw Errors.freed();
        int source = scope.number;
        if (wanted.source != Communicator.ANY_SOURCE) {
            Conversation from = conversation(wanted.source);
            source = from.source;
            wanted.peerRank = from.peer.rank;
        }
        wanted.key = Matcher.key(wanted.pattern, scope, source, wanted.tag, wanted.sequence);
    }

    /** The meters of a channel that is known to be the program's. */
    ChannelMeters programMeters() {
        return Objects.requireNonNull(meters);
    }

    /** Starts to tell tools of its traffic, beginning with the messages that came early. */
    void publish(Published communicator) {
        meters = new ChannelMeters(engine, this, communicator);
        if (scope.unexpected() == 0) return;
        for (Envelope early : engine.matcher.unexpectedMessages()) {
            if (early.scope != scope) continue;
            meters.arrived(early.conversation(), early.tag, early.total, early.sequence);
            meters.queued(early);
        }
    }

    long communicatorId() {
        return Channels.communicatorOf(context);
    }

    ThreadState cause(ThreadState ofProgram) {
        return role == Role.PROGRAM ? ofProgram : ThreadState.WAITING_IN_COLLECTIVE;
    }

    /** The ranks that may send on it. */
    Group senders() {
        return remote;
    }

    boolean involves(int worldRank) {
        return local.contains(worldRank) || remote.contains(worldRank);
    }

    void hold() {
        holds++;
    }

    void release() {
        holds--;
    }

    boolean isIdle() {
        return holds == 0 && scope.posted() == 0;
    }

    /** Gives the channel its members, which messages that came early have been waiting for. */
    void attach(Group localGroup, Group remoteGroup) {
        local = localGroup;
        remote = remoteGroup;
        addressed = role == Role.PROGRAM ? remoteGroup : Group.range(0, engine.size);

        for (Conversation early : byWorldRank.values()) name(early);
    }

    Conversation open(Peer peer) {
        Conversation conversation = new Conversation(this, peer, engine.channels.newNumber(), Group.ABSENT);
        byWorldRank.put(peer.rank, conversation);
        peer.conversations.put(context, conversation);
        name(conversation);
        return conversation;
    }

    /** Refuses all further use, and returns the conversations that are to be forgotten. */
    List<Conversation> retire() {
        retired = true;
        return byWorldRank.values();
    }

    private void name(Conversation conversation) {
        conversation.rank = addressed.rankOf(conversation.peer.rank);
        if (conversation.rank != Group.ABSENT) byRank.put(conversation.rank, conversation);
    }

    private boolean tryStart(Send send, int destination, int tag) {
        engine.lock();
        try {
            if (retired) throw Errors.freed();
            Conversation to = conversation(destination);
            if (to.peer.link == null && !to.peer.hasEnded()) return false;
            engine.sender.start(send, to, tag);
            return true;
        } finally {
            engine.unlock();
        }
    }

    private Conversation conversation(int rank) {
        Conversation known = byRank.get(rank);
        return known != null ? known : open(engine.peers.byRank(addressed.worldRank(rank)));
    }
}
