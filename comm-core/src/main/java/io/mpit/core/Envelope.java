package io.mpit.core;

import io.mpit.transport.RawMemory;
import io.mpit.transport.Receiver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message at its receiver that is unmatched, or whose data is not all there. Envelopes are reused. */
final class Envelope {
    /** The {@link #id} of a message that came in one frame, and the {@link #pushed} of one that paid no credit. */
    static final int NONE = -1;

    private static final Matcher.Scope NO_SCOPE = new Matcher.Scope(-1);

    private @Nullable Conversation conversation;
    int source;
    int tag;
    long sequence;
    int flags;
    long piggyback;
    long total;

    /** The sender's number for the message. */
    int id;

    /** How many bytes the sender pushes unasked. */
    int pushed;

    /** Where the data lies in the sender, if it is one off-heap run, and its handle if that is shared. */
    long sourceAddress;

    long sourceHandle;

    /** Holds the pushed bytes until a receive matches. */
    long block;

    /** The bytes accounted for, and those that will be when the message is complete. */
    long arrived;

    long expected;

    @Nullable
    Receive receive;

    /** Whether a {@link DirectCopy} is queued or running for it. */
    boolean copying;

    /** When it was queued if it is {@link #timed}, or else when a sleeper first saw it; 0 before that. */
    long since;

    boolean timed;

    // The matcher's.
    final int[] nodes = new int[Matcher.PATTERNS];
    Matcher.Scope scope = NO_SCOPE;
    long order;

    Conversation conversation() {
        return Objects.requireNonNull(conversation);
    }

    /** Reads what every envelope has. */
    void read(Conversation from, long frame, int head) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (conversation != from) conversation = from;
        source = from.source;
        tag = RawMemory.getInt(frame, Wire.TAG);
        sequence = RawMemory.getLong(frame, Wire.SEQUENCE);
        flags = head;
        piggyback = Wire.piggyback(frame, head);
        id = NONE;
        since = 0;
    }

    void setWhole(int bytes) {
        flags &= ~Wire.WANTS_REPLY;
        total = bytes;
        pushed = bytes;
        arrived = bytes;
        expected = bytes;
    }

    void readAnnouncement(long frame) {
        total = RawMemory.getLong(frame, Wire.TOTAL);
        pushed = RawMemory.getInt(frame, Wire.PUSHED);
        id = RawMemory.getInt(frame, Wire.ANNOUNCED_ID);
        sourceAddress = RawMemory.getLong(frame, Wire.SOURCE_ADDRESS);
        sourceHandle = RawMemory.getLong(frame, Wire.SOURCE_HANDLE);
        arrived = 0;
        expected = pushedBytes();
        boolean possible = id >= 0 && pushed >= NONE && pushed <= CoreSettings.MAX_EAGER_LIMIT && total >= expected;
        if (!possible || (total > expected && !wantsReply())) {
            throw new ProtocolException("it announced a message of impossible size");
        }
    }

    /** Where in its receive's memory the next run of its data belongs, if that is one off-heap run with room for it. */
    long placeFor(long position, int length) {
        Receive target = receive;
        if (target == null || position != arrived || length > target.bytes - position) return Receiver.NO_PLACE;
        long address = target.payload.address();
        return address == 0 ? Receiver.NO_PLACE : address + position;
    }

    void forgetId() {
        if (id != NONE) conversation().peer.incoming.remove(id);
        id = NONE;
    }

    boolean cameWhole() {
        return Wire.kind(flags) == Wire.EAGER;
    }

    boolean isQueued() {
        return nodes[Matcher.EXACT] != KeyedQueues.NONE;
    }

    boolean wantsReply() {
        return (flags & Wire.WANTS_REPLY) != 0;
    }

    int pushedBytes() {
        return Math.max(pushed, 0);
    }
}
