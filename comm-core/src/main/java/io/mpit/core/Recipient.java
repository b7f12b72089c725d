package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.transport.ClaimBoard;
import io.mpit.transport.RawMemory;
import java.util.Objects;

/** The receiving half of the protocols: matches messages with receives, and brings in their data. */
final class Recipient {
    private final Engine engine;
    private final Matcher matcher;
    private final Unexpected unexpected;

    Recipient(Engine engine, Matcher matcher, Unexpected unexpected) {
        this.engine = engine;
        this.matcher = matcher;
        this.unexpected = unexpected;
    }

    /** Starts a receive whose pattern and key are set. */
    void start(Receive receive) {
        Channel channel = receive.channel();
        receive.begin();
        if (channel.meters != null) channel.meters.receivePosted(receive);
        Envelope message = channel.scope.unexpected() == 0
                ? null
                : matcher.findUnexpected(channel.scope, receive.pattern, receive.key);
        if (message != null) {
            unexpected.remove(message);
            receiveWaiting(message, receive);
        } else if (!engine.failures.exist() || !engine.failures.refuses(receive)) {
            matcher.post(channel.scope, receive);
            if (channel.meters != null) channel.meters.posted();
        }
    }

    /** Receives a message that has been taken out of the unexpected queue. */
    void receiveWaiting(Envelope message, Receive receive) {
        if (message.cameWhole()) {
            accept(receive, message.conversation(), message.tag, message.sequence, message.total);
            deliverWhole(receive, message.conversation().peer, message.flags, message.piggyback, message.block);
            unexpected.releaseBlock(message);
            unexpected.recycle(message);
        } else {
            match(message, receive);
            receive.store(0, message.block, message.arrived);
            unexpected.releaseBlock(message);
            finishIfComplete(message);
        }
    }

    /** Takes a receive out of the posted queue. */
    void withdraw(Receive receive) {
        Channel channel = receive.channel();
        matcher.withdraw(channel.scope, receive);
        if (channel.meters != null) channel.meters.withdrawn(receive);
    }

    /** Completes a receive that got no message, or not all of it. */
    void abandon(Receive receive) {
        if (receive.isUnmatched()) withdraw(receive);
        receive.payload.clear();
        engine.complete(receive);
    }

    // Each handler of a frame returns whether progress should go on.

    boolean onEager(Conversation from, long frame, int head, long data, int length) {
        int tag = RawMemory.getInt(frame, Wire.TAG);
        long sequence = RawMemory.getLong(frame, Wire.SEQUENCE);
        if (from.channel.meters != null) from.channel.meters.arrived(from, tag, length, sequence);
        Receive receive = matcher.findPosted(from.channel.scope, from.source, tag, sequence);
        if (receive == null) {
            queueEager(from, frame, head, data, length);
            return true;
        }
        withdraw(receive);
        accept(receive, from, tag, sequence, length);
        return deliverWhole(receive, from.peer, head, Wire.piggyback(frame, head), data);
    }

    boolean onAnnounce(Conversation from, long frame, int head, long data, int length) {
        Envelope message = unexpected.newEnvelope(from, frame, head);
        message.readAnnouncement(frame);
        if (from.peer.incoming.get(message.id) != null) throw new ProtocolException("it gave two messages one id");
        from.peer.incoming.put(message.id, message);
        if (from.channel.meters != null) {
            from.channel.meters.arrived(from, message.tag, message.total, message.sequence);
        }
        Receive receive = matcher.findPosted(from.channel.scope, from.source, message.tag, message.sequence);
        if (receive == null) {
            unexpected.add(message);
        } else {
            withdraw(receive);
            match(message, receive);
        }
        return store(message, 0, data, length);
    }

    boolean onData(Peer peer, int id, long position, long data, int length) {
        return store(incoming(peer, id), position, data, length);
    }

    boolean onPlaced(Peer peer, int id, int length) {
        Envelope message = incoming(peer, id);
        message.arrived += length;
        return finishIfComplete(message);
    }

    void onHelped(Peer peer, int id, long bytes) {
        Envelope message = incoming(peer, id);
        if (message.receive == null || bytes < 0 || bytes > message.expected - message.arrived) {
            throw new ProtocolException("it reported a copy that was not asked for");
        }
        message.arrived += bytes;
        finishIfComplete(message);
    }

    void onCancel(Peer peer, long context, long sequence) {
        for (Envelope message : peer.incoming.values()) {
            boolean meant = message.sequence == sequence && message.conversation().channel.context == context;
            if (meant && message.isQueued() && message.wantsReply()) {
                peer.outbox.control(Wire.CANCELLED, message.id, 0);
                discard(message);
                return;
            }
        }
    }

    /** Drops a message from the unexpected queue. */
    void discard(Envelope message) {
        unexpected.remove(message);
        unexpected.releaseBlock(message);
        releaseCredit(message.conversation().peer, message.pushed);
        unexpected.recycle(message);
    }

    /** Has the sender deliver the rest of a matched message, into its receive if it can reach that, or else by frames. */
    void grant(Envelope message, int ticket) {
        long address = Objects.requireNonNull(message.receive).payload.address();
        // With no ticket the sender does all that is left, and needs no further answer.
        if (ticket == ClaimBoard.NONE) message.flags &= ~Wire.WANTS_REPLY;
        Outbox outbox = message.conversation().peer.outbox;
        outbox.control(Wire.GRANT, message.id, message.expected, address, SharedBuffers.handleOf(address), ticket);
    }

    /** Completes the message's receive if all has arrived, or never can. */
    boolean finishIfComplete(Envelope message) {
        Peer peer = message.conversation().peer;
        Receive receive = message.receive;
        if (message.copying || (message.arrived < message.expected && !peer.hasEnded())) return true;
        if (receive == null) {
            // Nothing more will refer to it, and its sender may use the id again.
            if (!message.wantsReply()) message.forgetId();
            return true;
        }
        boolean whole = message.arrived == message.expected;
        if (message.wantsReply()) peer.outbox.control(Wire.DONE, message.id, 0);
        unexpected.recycle(message);
        receive.channel().release();
        if (whole) return finish(receive, peer);
        receive.failure = peer.endedError();
        abandon(receive);
        return true;
    }

    private boolean deliverWhole(Receive receive, Peer peer, int flags, long piggyback, long data) {
        receive.flags = flags;
        receive.piggyback = piggyback;
        receive.store(0, data, receive.total);
        if (peer.credits.release((int) receive.total)) promiseCredit(peer);
        return finish(receive, peer);
    }

    private void queueEager(Conversation from, long frame, int head, long data, int length) {
        Envelope message = unexpected.newEnvelope(from, frame, head);
        message.setWhole(length);
        unexpected.add(message);
        RawMemory.copy(data, message.block, length);
    }

    private boolean store(Envelope message, long position, long data, int length) {
        if (position < 0 || length > message.expected - Math.max(position, message.arrived)) {
            throw new ProtocolException("it sent data that was not asked for");
        }
        if (message.receive != null) message.receive.store(position, data, length);
        else RawMemory.copy(data, message.block + position, length);
        message.arrived += length;
        return finishIfComplete(message);
    }

    private void match(Envelope message, Receive receive) {
        Conversation from = message.conversation();
        accept(receive, from, message.tag, message.sequence, message.total);
        receive.flags = message.flags;
        receive.piggyback = message.piggyback;
        message.receive = receive;
        from.channel.hold();
        releaseCredit(from.peer, message.pushed);
        if (receive.bytes > message.expected) {
            message.expected = receive.bytes;
            if (!engine.copies.offerToReceive(message, receive)) grant(message, ClaimBoard.NONE);
        }
    }

    private void accept(Receive receive, Conversation from, int tag, long sequence, long total) {
        long room = receive.payload.bytes();
        receive.found(from, tag, sequence, Math.min(total, room));
        receive.total = total;
        if (total > room || (total < room && from.channel.exactLength)) receive.failure = wrongLength(receive, room);
        if (receive.choice != 0) engine.choices.settled(receive);
        if (from.channel.meters != null) from.channel.meters.matched(receive);
    }

    private boolean finish(Receive receive, Peer peer) {
        boolean urgent = receive.urgent;
        Channel channel = receive.channel();
        if (channel.meters != null) channel.meters.received(receive, peer);
        receive.payload.clear();
        engine.complete(receive);
        return !urgent;
    }

    private void releaseCredit(Peer peer, int pushed) {
        // A message that paid nothing may come from a sender that is waiting for a limit to be raised.
        if (pushed == Envelope.NONE || peer.credits.release(pushed)) promiseCredit(peer);
    }

    private void promiseCredit(Peer peer) {
        if (peer.credits.promise(engine.creditShare())) peer.outbox.control(Wire.CREDIT, 0, peer.credits.promised());
    }

    private static Envelope incoming(Peer peer, int id) {
        Envelope message = peer.incoming.get(id);
        if (message == null) throw new ProtocolException("it went on with a message that it had not announced");
        return message;
    }

    private static CommException wrongLength(Receive receive, long room) {
        String message = "the message from rank " + receive.source + " with tag " + receive.tag + " has "
                + receive.total + " bytes, but the receive ";
        return receive.total > room
                ? new CommException(ErrorClass.TRUNCATE, message + "has room for " + room)
                : new CommException(ErrorClass.COUNT, message + "is for " + room + " under " + Hint.EXACT_LENGTH.key());
    }
}
