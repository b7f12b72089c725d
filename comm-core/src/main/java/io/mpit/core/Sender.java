package io.mpit.core;

import io.mpit.transport.ClaimBoard;
import io.mpit.transport.SharedPool;
import io.mpit.transport.TransportKind;

/** The sending half of the protocols: chooses one for each message, and acts on the receiver's answers. */
final class Sender {
    private final Engine engine;

    Sender(Engine engine) {
        this.engine = engine;
    }

    void start(Send send, Conversation to, int tag) {
        Peer peer = to.peer;
        send.address(to, tag);
        if (send.bytes <= CoreSettings.EAGER_LIMIT.asLong() && pay(peer, (int) send.bytes)) {
            send.pushed = (int) send.bytes;
        } else {
            chooseRendezvous(send, peer);
        }
        send.writeUntil = Math.max(send.pushed, 0);
        send.begin();
        if (engine.failures.exist() && engine.failures.refuses(send)) return;
        send.sequence = to.nextSent++;
        ChannelMeters meters = to.channel.meters;
        if (meters != null) meters.sendPosted(send, peer);
        peer.outbox.send(send);
        // Counting overlaps the message's flight.
        if (meters != null) meters.countSend(send, peer);
    }

    /** Only a message that waits for its receive can be taken back; any other finishes by itself. */
    void cancel(Send send) {
        if (!send.wantsReply()) return;
        Conversation to = send.conversation();
        // The envelope may still be queued and have no id, but it is ahead of this frame and has its sequence number.
        to.peer.outbox.control(Wire.CANCEL, 0, send.sequence, to.channel.context, 0, 0);
    }

    void onGrant(Peer peer, int id, long until, long address, long handle, int ticket) {
        Send send = peer.outbox.open(id);
        if (send.granted || until < send.writeUntil || until > send.bytes) {
            throw new ProtocolException("it asked for the wrong part of a message");
        }
        boolean stillPushing = send.written < send.writeUntil;
        if (ticket != ClaimBoard.NONE) {
            if (!stillPushing) engine.copies.offerToSend(send, until, address, handle, ticket);
        } else if (stillPushing) {
            extend(send, until);
        } else if (!engine.copies.offerToSend(send, until, address, handle, ticket)) {
            stream(send, until);
        }
    }

    /** Sends the rest of a granted message through the link. */
    void stream(Send send, long until) {
        extend(send, until);
        send.conversation().peer.outbox.sendGranted(send);
    }

    void onDone(Peer peer, int id) {
        Send send = peer.outbox.open(id);
        // A refusal may come while pushed data is still being written.
        if (send.written < send.writeUntil) send.granted = true;
        else peer.outbox.finish(send);
    }

    void onCancelled(Peer peer, int id) {
        peer.outbox.open(id).cancelled = true;
        onDone(peer, id);
    }

    void onRefused(Peer peer, int id) {
        Send send = peer.outbox.open(id);
        send.failure = peer.finalizedError("without receiving the message with tag " + send.tag);
        onDone(peer, id);
    }

    private void extend(Send send, long until) {
        engine.meters.pipelinedBytes.add(until - send.writeUntil);
        send.granted = true;
        send.writeUntil = until;
    }

    private boolean pay(Peer peer, int bytes) {
        return peer.credits.spend(bytes) || payAfterListening(peer, bytes);
    }

    /** A rank that only sends has had no reason to read the credit that came back. */
    private boolean payAfterListening(Peer peer, int bytes) {
        engine.checkSockets();
        engine.step();
        return peer.credits.spend(bytes);
    }

    /** Data that must go through the link starts to leave at once, which hides the round trip for the grant. */
    private void chooseRendezvous(Send send, Peer peer) {
        send.flags |= Wire.WANTS_REPLY;
        long limit = CoreSettings.EAGER_LIMIT.asLong();
        if (send.bytes <= limit) engine.meters.throttledMessages.increment();
        boolean pushes = send.bytes > limit && !offersMemory(send, peer) && peer.credits.spend((int) limit);
        send.pushed = pushes ? (int) limit : Envelope.NONE;
    }

    private static boolean offersMemory(Send send, Peer peer) {
        long address = send.payload.address();
        if (address == 0 || peer.link == null || peer.link.kind() != TransportKind.SHARED_MEMORY) return false;
        if (!CoreSettings.SINGLE_COPY.isOn()) return false;
        return SharedBuffers.handleOf(address) != SharedPool.NOT_SHARED || CoreSettings.usesKernelCopy(send.bytes);
    }
}
