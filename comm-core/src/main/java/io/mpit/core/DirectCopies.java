package io.mpit.core;

import io.mpit.core.data.Payload;
import io.mpit.transport.ClaimBoard;
import io.mpit.transport.Link;
import io.mpit.transport.PeerMemory;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Queues {@link DirectCopy direct copies} under the lock, runs them outside it, and falls back to the link. */
final class DirectCopies {
    private final Engine engine;
    private final ArrayDeque<DirectCopy> queue = new ArrayDeque<>();

    DirectCopies(Engine engine) {
        this.engine = engine;
    }

    /** Returns false if the data must come through the link. */
    boolean offerToReceive(Envelope message, Receive receive) {
        Peer peer = message.conversation().peer;
        DirectCopy copy = queue(peer, receive.payload, message.expected, message.sourceAddress, message.sourceHandle);
        if (copy == null) return false;
        copy.sending = false;
        copy.id = message.id;
        copy.from = message.pushedBytes();
        copy.ticket = ClaimBoard.NONE;
        message.copying = true;
        return true;
    }

    /** Returns false if this side cannot reach the receiver's buffer. */
    boolean offerToSend(Send send, long until, long address, long handle, int ticket) {
        DirectCopy copy = queue(send.conversation().peer, send.payload, until, address, handle);
        if (copy == null) return false;
        copy.sending = true;
        copy.id = send.id;
        copy.from = send.written;
        copy.ticket = ticket;
        return true;
    }

    /** Takes the next copy, under the lock. */
    @Nullable
    DirectCopy poll() {
        return queue.poll();
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    /** Runs a copy; the caller does not hold the lock. */
    void run(DirectCopy copy) {
        boolean reaches = copy.reachesPeer();
        if (reaches && !copy.sending && CoreSettings.splitsCopy(copy.until - copy.from)) inviteSender(copy);
        boolean intact = !reaches || copy.run(claims(copy));
        engine.lock();
        try {
            if (!intact) engine.failures.cutOff(copy.peer, "was lost in the middle of a message");
            engine.meters.countDirectCopy(reaches, copy.mapped != 0, copy.copied);
            if (copy.sending) finishSending(copy, reaches);
            else finishReceiving(copy, reaches, intact);
            copy.local.clear();
            copy.peer.spareCopies.add(copy);
        } finally {
            engine.unlock();
        }
    }

    private @Nullable DirectCopy queue(Peer peer, Payload local, long until, long address, long handle) {
        PeerMemory memory = link(peer).peerMemory();
        if (memory == null || peer.hasEnded() || !DirectCopy.mayReach(local, until, address, handle)) return null;
        DirectCopy copy = peer.spareCopies.isEmpty() ? new DirectCopy(peer, memory) : peer.spareCopies.removeLast();
        copy.local.bindRange(local, 0, until);
        copy.until = until;
        copy.remoteAddress = address;
        copy.remoteHandle = handle;
        copy.copied = 0;
        queue.add(copy);
        engine.noteChore();
        return copy;
    }

    private void inviteSender(DirectCopy copy) {
        if (copy.local.address() == 0) return;
        engine.lock();
        try {
            if (copy.peer.hasEnded()) return;
            copy.ticket = claims(copy).open(copy.chunks());
            if (copy.ticket != ClaimBoard.NONE) engine.recipient.grant(envelope(copy), copy.ticket);
        } finally {
            engine.unlock();
        }
    }

    private void finishReceiving(DirectCopy copy, boolean reached, boolean intact) {
        Envelope message = envelope(copy);
        if (copy.ticket != ClaimBoard.NONE) claims(copy).close(copy.ticket);
        message.copying = false;
        if (intact) message.arrived += copy.copied;
        if (!reached) engine.recipient.grant(message, ClaimBoard.NONE);
        engine.recipient.finishIfComplete(message);
    }

    /** A helper that claimed nothing has not held the send open, so it must not touch it. */
    private void finishSending(DirectCopy copy, boolean reached) {
        Outbox outbox = copy.peer.outbox;
        if (copy.peer.hasEnded()) return;
        if (copy.copied > 0) outbox.control(Wire.HELPED, copy.id, copy.copied);
        if (copy.ticket != ClaimBoard.NONE) return;
        if (reached) outbox.finish(outbox.open(copy.id));
        else engine.sender.stream(outbox.open(copy.id), copy.until);
    }

    private static ClaimBoard claims(DirectCopy copy) {
        return copy.sending ? Objects.requireNonNull(link(copy.peer).sendingClaims()) : copy.memory.receivingClaims();
    }

    private static Envelope envelope(DirectCopy copy) {
        return Objects.requireNonNull(copy.peer.incoming.get(copy.id));
    }

    private static Link link(Peer peer) {
        return Objects.requireNonNull(peer.link);
    }
}
