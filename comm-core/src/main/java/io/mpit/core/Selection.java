package io.mpit.core;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request that looks for a message, and then holds the envelope of the one it found. */
abstract sealed class Selection extends Request permits Receive, Probe {
    private @Nullable Channel channel;

    /** What is asked for, and afterwards what was found. */
    int source;

    int tag;
    long sequence;
    int peerRank;
    long bytes;

    // The matcher's.
    int pattern;
    long key;

    Channel channel() {
        return Objects.requireNonNull(channel);
    }

    void ask(Channel on, int wantedSource, int wantedTag) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (channel != on) channel = on;
        source = wantedSource;
        tag = wantedTag;
        peerRank = wantedSource;
        bytes = 0;
        pattern = (wantedSource == Communicator.ANY_SOURCE ? Matcher.ANY_SOURCE : 0)
                | (wantedTag == Communicator.ANY_TAG ? Matcher.ANY_TAG : 0);
    }

    void found(Conversation from, int messageTag, long messageSequence, long messageBytes) {
        source = from.rank;
        peerRank = from.peer.rank;
        tag = messageTag;
        sequence = messageSequence;
        bytes = messageBytes;
    }

    /** Finishes at once, as what is asked of {@link Communicator#PROC_NULL} does. */
    void skip() {
        begin();
        tag = Communicator.ANY_TAG;
        markDone();
    }

    /** Whether it still waits for a message to match. */
    abstract boolean isUnmatched();

    @Override
    public final <S> S status(StatusFactory<S> factory) {
        return cancelled ? super.status(factory) : factory.make(source, tag, bytes, false);
    }

    @Override
    final ThreadState cause() {
        return channel().cause(ThreadState.WAITING_FOR_MESSAGE);
    }

    @Override
    final int peerRank() {
        return peerRank;
    }
}
