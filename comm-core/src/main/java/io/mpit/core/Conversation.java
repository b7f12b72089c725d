package io.mpit.core;

/** The traffic with one peer on one channel. Its sequence numbers complete a message's id. */
final class Conversation {
    final Channel channel;
    final long context;
    final Peer peer;

    /** Stands for this sender in the {@link Matcher}. */
    final int source;

    /** The peer's rank as the channel's users name it; unknown until this side has made the communicator. */
    int rank;

    long nextSent;

    Conversation(Channel channel, Peer peer, int source, int rank) {
        this.channel = channel;
        context = channel.context;
        this.peer = peer;
        this.source = source;
        this.rank = rank;
    }
}
