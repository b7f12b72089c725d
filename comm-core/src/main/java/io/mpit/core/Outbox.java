package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.transport.Link;
import io.mpit.transport.RawMemory;
import io.mpit.transport.TransportKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Writes frames to one peer, and queues those that find no room. Envelopes and control frames keep their order. Granted
 * data goes behind them, so that a long message never delays a short one.
 */
final class Outbox {
    /** Something to write. */
    interface Item {
        /** Writes what fits, and returns whether that was all. */
        boolean writeTo(Outbox outbox);
    }

    private record Control(int kind, int id, long amount, long address, long handle, int ticket) implements Item {
        @Override
        public boolean writeTo(Outbox outbox) {
            return outbox.writeControl(kind, id, amount, address, handle, ticket);
        }
    }

    /** Bounds the copying done in one hold of the lock. */
    private static final int BYTES_PER_STEP = 64 << 10;

    private static final int SMALLEST_FRAGMENT = 2 << 10;

    private final Engine engine;
    private final Peer peer;
    private final ArrayDeque<Item> ordered = new ArrayDeque<>(0);
    private final ArrayDeque<Send> granted = new ArrayDeque<>(0);

    /** The sends that the peer knows by an id. */
    private final LongMap<Send> open = new LongMap<>();

    private final Numbers ids = new Numbers();
    private boolean backlogged;
    private int budget;
    private long framesWritten;

    Outbox(Engine engine, Peer peer) {
        this.engine = engine;
        this.peer = peer;
    }

    void send(Send send) {
        budget = BYTES_PER_STEP;
        if ((backlogged && !ordered.isEmpty()) || !write(send)) queue(send);
    }

    void sendGranted(Send send) {
        granted.add(send);
        noteBacklog();
    }

    void control(int kind, int id, long amount) {
        control(kind, id, amount, 0, 0, 0);
    }

    void control(int kind, int id, long amount, long address, long handle, int ticket) {
        if (peer.hasEnded()) return;
        if (!ordered.isEmpty() || !writeControl(kind, id, amount, address, handle, ticket)) {
            queue(new Control(kind, id, amount, address, handle, ticket));
        }
    }

    /** Writes some of the backlog, and returns the number of frames written. */
    int flush() {
        long before = framesWritten;
        budget = BYTES_PER_STEP;
        while (budget > 0 && !ordered.isEmpty() && ordered.getFirst().writeTo(this)) ordered.removeFirst();
        while (ordered.isEmpty() && !granted.isEmpty() && write(granted.getFirst())) granted.removeFirst();
        backlogged = !ordered.isEmpty() || !granted.isEmpty();
        return (int) (framesWritten - before);
    }

    boolean isBacklogged() {
        return backlogged;
    }

    boolean isIdle() {
        return !backlogged && open.isEmpty();
    }

    /** Counts a queued item as a frame, so that equal counts on both sides prove that nothing is on its way. */
    long framesSent() {
        return framesWritten + ordered.size() + granted.size();
    }

    /** The send that the peer means, or a protocol error. */
    Send open(int id) {
        Send send = open.get(id);
        if (send == null) throw new ProtocolException("it answered a message that is not open");
        return send;
    }

    void finish(Send send) {
        if (send.id != Send.NO_ID) {
            open.remove(send.id);
            ids.give(send.id);
            send.id = Send.NO_ID;
        }
        if (send.holding) {
            send.holding = false;
            send.conversation().channel.release();
        }
        if (send.startedNanos != 0) engine.meters.sendFinished(send);
        send.payload.clear();
        engine.complete(send);
    }

    /** Ends every unfinished send, since the peer has gone. */
    void abandon() {
        for (Send send : unfinished()) abandon(send);
        ordered.clear();
        granted.clear();
    }

    List<Send> unfinished() {
        List<Send> sends = new ArrayList<>(open.values());
        for (Item item : ordered) {
            if (item instanceof Send send && send.id == Send.NO_ID) sends.add(send);
        }
        return sends;
    }

    /** An eager message to a rank that finished in good order is dropped, as it would be had it come sooner. */
    void abandon(Send send) {
        if (!peer.isFinalizing() || send.wantsReply()) send.failure = peer.endedError();
        finish(send);
    }

    /** Writes the frames of the send that are due, and finishes it if nothing more can follow. */
    boolean write(Send send) {
        Link link = link();
        try {
            boolean whole = !send.wantsReply() && send.bytes <= fragmentBytes(link, send.bytes);
            if (!(whole ? writeWhole(link, send) : writeInParts(link, send))) return false;
        } catch (CommException freedInFlight) {
            // Part of the message may have left, and the rest cannot follow.
            engine.failures.cutOffSoon(peer, "was cut off because " + freedInFlight.getMessage());
            return false;
        }
        if (!send.wantsReply() || send.granted) finish(send);
        return true;
    }

    /** Writes a message that is one frame and wants no reply. */
    private boolean writeWhole(Link link, Send send) {
        int length = (int) send.bytes;
        int offset = Wire.wholeDataOffset(send.flags, length);
        long frame = link.claim(offset + length);
        if (frame == Link.NO_ROOM) return false;
        send.payload.pack(0, frame + offset, length);
        seal(link, frame, Wire.head(Wire.EAGER, send.flags, offset), send, length);
        return true;
    }

    private boolean writeInParts(Link link, Send send) {
        if (!send.envelopeWritten && !writeAnnouncement(link, send)) return false;
        return send.written >= send.writeUntil || writeData(link, send);
    }

    private boolean writeAnnouncement(Link link, Send send) {
        // Over a network, an announcement that goes alone is granted while the pushed data is still leaving.
        boolean alone = send.bytes > send.writeUntil && link.kind() == TransportKind.TCP;
        int length = alone ? 0 : (int) Math.min(send.writeUntil, fragmentBytes(link, send.writeUntil));
        int offset = (send.flags & Wire.HAS_PIGGYBACK) != 0 ? Wire.TWO_LINES_BYTES : Wire.FIRST_LINE_BYTES;
        long frame = link.claim(offset + length);
        if (frame == Link.NO_ROOM) return false;
        send.payload.pack(0, frame + offset, length);
        announce(frame, send);
        seal(link, frame, Wire.head(Wire.ANNOUNCE, send.flags, offset), send, length);
        send.envelopeWritten = true;
        send.written = length;
        return true;
    }

    /** Adds the envelope and sends the frame. The line that the peer polls comes last, so that it changes hands once. */
    private void seal(Link link, long frame, int head, Send send, int length) {
        int offset = Wire.dataOffset(head);
        RawMemory.putInt(frame, 0, head);
        RawMemory.putInt(frame, Wire.TAG, send.tag);
        RawMemory.putLong(frame, Wire.CONTEXT, send.conversation().context);
        RawMemory.putLong(frame, Wire.SEQUENCE, send.sequence);
        if ((head & Wire.HAS_PIGGYBACK) != 0) RawMemory.putLong(frame + offset - Long.BYTES, send.piggyback);
        commit(link, offset + length);
    }

    private void announce(long frame, Send send) {
        send.id = ids.take();
        open.put(send.id, send);
        hold(send);
        long address = send.payload.address();
        RawMemory.putLong(frame, Wire.TOTAL, send.bytes);
        RawMemory.putInt(frame, Wire.PUSHED, send.pushed);
        RawMemory.putInt(frame, Wire.ANNOUNCED_ID, send.id);
        RawMemory.putLong(frame, Wire.SOURCE_ADDRESS, address);
        RawMemory.putLong(frame, Wire.SOURCE_HANDLE, SharedBuffers.handleOf(address));
    }

    private boolean writeData(Link link, Send send) {
        boolean lends = send.payload.address() != 0 && link.kind() == TransportKind.TCP;
        int fragment = lends ? largestFragment(link) : fragmentBytes(link, send.writeUntil);
        while (send.written < send.writeUntil) {
            int length = (int) Math.min(send.writeUntil - send.written, fragment);
            long frame = budget > 0 ? link.claim(Wire.FIRST_LINE_BYTES + length) : Link.NO_ROOM;
            if (frame == Link.NO_ROOM) return false;
            if (!lends) send.payload.pack(send.written, frame + Wire.FIRST_LINE_BYTES, length);
            RawMemory.putInt(frame, 0, Wire.head(Wire.DATA, 0, Wire.FIRST_LINE_BYTES));
            RawMemory.putInt(frame, Wire.ID, send.id);
            RawMemory.putLong(frame, Wire.POSITION, send.written);
            if (lends) link.commit(frame, send.payload.address() + send.written, length);
            else link.commit(Wire.FIRST_LINE_BYTES + length);
            count(Wire.FIRST_LINE_BYTES + length);
            send.written += length;
        }
        return true;
    }

    /** Through a ring, a message goes in several pieces so that the copies in and out overlap. */
    private static int fragmentBytes(Link link, long messageBytes) {
        if (messageBytes <= SMALLEST_FRAGMENT) return SMALLEST_FRAGMENT;
        return Math.clamp(link.pipelineBytes(messageBytes), SMALLEST_FRAGMENT, largestFragment(link));
    }

    private static int largestFragment(Link link) {
        return (link.maxFrameBytes() - Wire.TWO_LINES_BYTES) & -SMALLEST_FRAGMENT;
    }

    private boolean writeControl(int kind, int id, long amount, long address, long handle, int ticket) {
        Link link = link();
        long frame = link.claim(Wire.CONTROL_BYTES);
        if (frame == Link.NO_ROOM) return false;
        RawMemory.putInt(frame, 0, Wire.head(kind, 0, Wire.CONTROL_BYTES));
        RawMemory.putInt(frame, Wire.ID, id);
        RawMemory.putLong(frame, Wire.AMOUNT, amount);
        RawMemory.putLong(frame, Wire.TARGET_ADDRESS, address);
        RawMemory.putLong(frame, Wire.TARGET_HANDLE, handle);
        RawMemory.putInt(frame, Wire.TICKET, ticket);
        commit(link, Wire.CONTROL_BYTES);
        return true;
    }

    private void commit(Link link, int bytes) {
        link.commit(bytes);
        count(bytes);
    }

    private void count(int bytes) {
        framesWritten++;
        budget -= bytes + Wire.FIRST_LINE_BYTES;
    }

    private void queue(Item item) {
        if (item instanceof Send send) {
            hold(send);
            if (budget > 0) engine.meters.sendStalls.increment();
        }
        ordered.add(item);
        noteBacklog();
    }

    private static void hold(Send send) {
        if (!send.holding) send.conversation().channel.hold();
        send.holding = true;
    }

    private void noteBacklog() {
        if (!backlogged) engine.noteBacklog(this);
        backlogged = true;
    }

    private Link link() {
        return Objects.requireNonNull(peer.link);
    }
}
