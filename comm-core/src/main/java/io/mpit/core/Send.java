package io.mpit.core;

import io.mpit.core.data.Payload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A send. Once it is done it can be bound and started again. */
public final class Send extends Request implements Outbox.Item {
    /** The {@link #id} of a send that needs none, since nothing follows or answers its one frame. */
    static final int NO_ID = -1;

    /** Stands for any send that finished as it started, so that those need no request of their own. */
    static final Send SENT = new Send();

    final Payload payload = new Payload();
    private @Nullable Conversation conversation;
    int tag;
    long sequence;
    long bytes;
    int flags;
    long piggyback;
    int id = NO_ID;

    /** How many bytes go unasked, or {@link Envelope#NONE} if no credit was paid. */
    int pushed;

    boolean envelopeWritten;

    /** Whether the send is finished once it has written what is due, although it wanted a reply. */
    boolean granted;

    /** The bytes written to the link so far, and where the writing now due ends. */
    long written;

    long writeUntil;

    /** Whether the channel counts this among its unfinished operations. */
    boolean holding;

    boolean reportDue;
    long startedNanos;

    /** What to send. Bind it before each start; it is cleared on completion. */
    public Payload payload() {
        return payload;
    }

    Conversation conversation() {
        return Objects.requireNonNull(conversation);
    }

    void address(Conversation to, int messageTag) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (conversation != to) conversation = to;
        tag = messageTag;
        bytes = payload.bytes();
        envelopeWritten = false;
        granted = false;
        written = 0;
    }

    boolean hasNothingToTell() {
        return isDone() && failure == null && !reportDue;
    }

    /** Finishes a send that has nothing to do. */
    void skip() {
        begin();
        payload.clear();
        markDone();
    }

    boolean wantsReply() {
        return (flags & Wire.WANTS_REPLY) != 0;
    }

    @Override
    public boolean writeTo(Outbox outbox) {
        return outbox.write(this);
    }

    @Override
    void report() {
        if (!reportDue) return;
        reportDue = false;
        if (failure == null) {
            conversation().channel.programMeters().sendCompleted(this);
        }
    }

    @Override
    ThreadState cause() {
        boolean sent = envelopeWritten && written == writeUntil;
        return conversation().channel.cause(sent ? ThreadState.WAITING_FOR_RECEIVER : ThreadState.WAITING_FOR_SPACE);
    }

    @Override
    int peerRank() {
        return conversation().peer.rank;
    }

    @Override
    void describe(WaitRecord.Rows rows) {
        rows.add(cause(), conversation().channel, peerRank(), tag, bytes);
    }
}
