package io.mpit.transport;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Numbers the frames of a {@link TcpLink}, deals them to its connections, and decides when to write.
 *
 * <p>A frame is written at once unless it is part of a burst: several small frames in quick succession with no poll
 * between them. So a ping-pong never waits. The rest of a burst goes in one write at the next poll, when enough has
 * gathered, or from the {@link Flusher}.
 */
final class TcpOutput {
    private static final int LARGEST_HELD_FRAME = 8 << 10;
    private static final int BATCH_BYTES = 32 << 10;
    private static final int PROMPT_FRAMES = 2;
    private static final long BURST_GAP_NANOS = 50_000;

    /** A shorter body is copied faster than it is gathered. */
    private static final int LEAST_GATHERED_BYTES = 8 << 10;

    private final TcpCarrier carrier;
    private final TcpLink link;
    private final TransportMeters meters;
    private final List<TcpWriter> writers = new ArrayList<>();
    private TcpWriter writer;
    private int turn;
    private int nextNumber;
    private boolean connected;
    private boolean refused;
    private boolean finishing;
    private boolean shut;

    // The burst: its small frames so far, the carrier's poll that it follows, and when it last wrote.
    private int burstFrames;
    private int burstPoll;
    private long burstNanos;

    TcpOutput(TcpCarrier carrier, TcpLink link, TransportMeters meters) {
        this.carrier = carrier;
        this.link = link;
        this.meters = meters;
        writer = addWriter();
    }

    void connect(List<SocketChannel> channels) {
        while (writers.size() < channels.size()) addWriter();
        for (int i = 0; i < channels.size(); i++) writers.get(i).connect(channels.get(i));
        connected = true;
    }

    long claim(int bytes) {
        if (shut) return Link.NO_ROOM;
        long frame = writer.claim(bytes);
        return frame != Link.NO_ROOM ? frame : claimElsewhere(bytes);
    }

    void commit(int bytes) {
        if (shut) return;
        boolean joins = writer.unsentBytes() > 0;
        writer.append(nextNumber++, bytes, bytes);
        meters.tcpFramesSent.increment();
        boolean small = bytes <= LARGEST_HELD_FRAME;
        if (!small) burstFrames = 0;
        boolean held = joins ? writer.isFull() || (small && writer.unsentBytes() < BATCH_BYTES) : small && inBurst();
        if (!held) write(writer);
        if (writer.unsentBytes() > 0) carrier.noteUnsent(link);
        if (!held) nextWriter();
    }

    void commit(long frame, long bodyAddress, int bodyBytes) {
        if (shut) return;
        if (bodyBytes < LEAST_GATHERED_BYTES) {
            RawMemory.copy(bodyAddress, frame + Link.HEAD_BYTES, bodyBytes);
            commit(Link.HEAD_BYTES + bodyBytes);
            return;
        }
        writer.append(nextNumber++, Link.HEAD_BYTES + bodyBytes, Link.HEAD_BYTES);
        meters.tcpFramesSent.increment();
        burstFrames = 0;
        try {
            writer.flushWith(bodyAddress, bodyBytes);
        } catch (IOException e) {
            link.onBroken();
        }
        if (writer.unsentBytes() > 0) carrier.noteUnsent(link);
        nextWriter();
    }

    /** Writes what the sockets take. Returns the number of writes. */
    int flush() {
        int writes = 0;
        for (int i = 0; i < writers.size(); i++) writes += write(writers.get(i));
        if (writes > 0) nextWriter();
        if (finishing && connected && !hasUnsent()) shutDown();
        return writes;
    }

    boolean hasUnsent() {
        for (int i = 0; i < writers.size(); i++) {
            if (hasUnsent(i)) return true;
        }
        return false;
    }

    boolean hasUnsent(int connection) {
        return writers.get(connection).unsentBytes() > 0;
    }

    /** Whether a claim was refused that would now succeed. It says so once. */
    boolean takeRoom() {
        if (!refused || shut || hasUnsent()) return false;
        refused = false;
        return true;
    }

    /** Ends the streams once all is written. */
    void finish() {
        finishing = true;
        flush();
    }

    /** Ends the streams now. */
    void shutDown() {
        if (shut) return;
        shut = true;
        for (TcpWriter each : writers) each.shutDown();
    }

    private long claimElsewhere(int bytes) {
        for (int tried = 0; tried < writers.size() && !shut; tried++) {
            if (!writer.isFull()) write(writer);
            long frame = writer.claim(bytes);
            if (frame != Link.NO_ROOM) return frame;
            nextWriter();
        }
        refused = true;
        return Link.NO_ROOM;
    }

    private boolean inBurst() {
        if (burstPoll != carrier.polls()) {
            burstPoll = carrier.polls();
            burstFrames = 0;
        }
        if (++burstFrames < PROMPT_FRAMES || !carrier.coalesces()) return false;
        long before = burstNanos;
        burstNanos = System.nanoTime();
        if (burstFrames == PROMPT_FRAMES) return false;
        burstFrames = PROMPT_FRAMES;
        return burstNanos - before < BURST_GAP_NANOS;
    }

    private int write(TcpWriter target) {
        try {
            return target.flush() > 0 ? 1 : 0;
        } catch (IOException e) {
            link.onBroken();
            return 0;
        }
    }

    private void nextWriter() {
        if (writers.size() == 1) return;
        if (++turn == writers.size()) turn = 0;
        writer = writers.get(turn);
    }

    private TcpWriter addWriter() {
        long seed = carrier.options().delaySeed();
        writers.add(new TcpWriter(meters, seed == 0 ? null : new SplittableRandom(seed + writers.size())));
        return writers.getLast();
    }
}
