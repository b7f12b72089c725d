package io.mpit.core;

import io.mpit.transport.Link;
import io.mpit.transport.RawMemory;
import io.mpit.transport.Receiver;

/** Takes frames from the transport, under the lock, and hands each to the half of the protocol that it is for. */
final class Inbox implements Receiver {
    private final Engine engine;

    Inbox(Engine engine) {
        this.engine = engine;
    }

    @Override
    public boolean onFrame(Link link, long frame, int bytes) {
        if (!(link.attachment() instanceof Peer peer)) return true;
        peer.framesReceived++;
        try {
            int head = bytes < Integer.BYTES ? 0 : RawMemory.getInt(frame, 0);
            if (!Wire.isWhole(head, bytes)) throw new ProtocolException("it sent a frame that is cut short");
            long data = frame + Wire.dataOffset(head);
            int length = bytes - Wire.dataOffset(head);
            return Wire.kind(head) == Wire.EAGER
                    ? engine.recipient.onEager(conversation(peer, frame), frame, head, data, length)
                    : onOther(peer, frame, head, data, length);
        } catch (ProtocolException e) {
            engine.failures.cutOff(peer, "broke the protocol: " + e.getMessage());
            return false;
        }
    }

    @Override
    public long placeFor(Link link, long head, int frameBytes) {
        boolean data = RawMemory.getInt(head) == Wire.head(Wire.DATA, 0, Link.HEAD_BYTES);
        if (!data || !(link.attachment() instanceof Peer peer)) return NO_PLACE;
        Envelope message = peer.incoming.get(RawMemory.getInt(head + Wire.ID));
        long position = RawMemory.getLong(head + Wire.POSITION);
        return message == null ? NO_PLACE : message.placeFor(position, frameBytes - Link.HEAD_BYTES);
    }

    @Override
    public boolean onPlaced(Link link, long head, int frameBytes) {
        if (!(link.attachment() instanceof Peer peer)) return true;
        peer.framesReceived++;
        return engine.recipient.onPlaced(peer, RawMemory.getInt(head + Wire.ID), frameBytes - Link.HEAD_BYTES);
    }

    @Override
    public void onConnected(Link link) {
        engine.peers.onConnected(link);
    }

    @Override
    public void onClosed(Link link, String cause) {
        if (link.attachment() instanceof Peer peer) engine.failures.onLinkClosed(peer, cause);
    }

    private boolean onOther(Peer peer, long frame, int head, long data, int length) {
        int id = RawMemory.getInt(frame, Wire.ID);
        long amount = RawMemory.getLong(frame, Wire.AMOUNT);
        long address = RawMemory.getLong(frame, Wire.TARGET_ADDRESS);
        switch (Wire.kind(head)) {
            case Wire.ANNOUNCE -> {
                return engine.recipient.onAnnounce(conversation(peer, frame), frame, head, data, length);
            }
            case Wire.DATA -> {
                return engine.recipient.onData(peer, id, RawMemory.getLong(frame, Wire.POSITION), data, length);
            }
            case Wire.GRANT -> {
                long handle = RawMemory.getLong(frame, Wire.TARGET_HANDLE);
                engine.sender.onGrant(peer, id, amount, address, handle, RawMemory.getInt(frame, Wire.TICKET));
            }
            case Wire.HELPED -> engine.recipient.onHelped(peer, id, amount);
            case Wire.DONE -> engine.sender.onDone(peer, id);
            case Wire.CREDIT -> peer.credits.allow(amount);
            case Wire.CANCEL -> engine.recipient.onCancel(peer, address, amount);
            case Wire.CANCELLED -> engine.sender.onCancelled(peer, id);
            case Wire.REFUSED -> engine.sender.onRefused(peer, id);
            case Wire.FINALIZING -> engine.failures.onFinalizing(peer, id);
            case Wire.FAILED -> engine.failures.onRumour(peer, id);
            default -> throw new ProtocolException("it sent a frame of unknown kind " + Wire.kind(head));
        }
        return true;
    }

    private Conversation conversation(Peer peer, long frame) {
        if (RawMemory.getInt(frame, Wire.TAG) < 0) throw new ProtocolException("it sent a negative tag");
        long context = RawMemory.getLong(frame, Wire.CONTEXT);
        Conversation from = peer.conversations.get(context);
        return from != null ? from : engine.channels.byContext(context).open(peer);
    }
}
