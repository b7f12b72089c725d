package io.mpit.transport;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A link over a ring each way. Each side makes the ring that it writes and a socket beside it, so two peers that
 * connect at once do not race. A link to oneself has one ring in private memory, and no socket.
 */
final class RingLink extends Link {
    private static final int FRAMES_PER_MESSAGE = 4;
    private static final int LARGEST_PIPELINED_FRAME = 16 << 10;

    private final RingCarrier carrier;
    private final Switchboard board;
    private final Address peer;
    private final boolean self;
    private final Arena arena = Arena.ofShared();

    private @Nullable RingWriter writer;
    private @Nullable RingReader reader;
    private @Nullable Path ringFile;
    private @Nullable ClaimBoard sendingClaims;
    private @Nullable PeerSocket outbound;
    private @Nullable PeerSocket inbound;
    private @Nullable PeerMemory peerMemory;
    private boolean ending;

    RingLink(RingCarrier carrier, Switchboard board, Address peer, boolean self) {
        super(peer.name(), Ring.maxFrameBytes(carrier.ringBytes()));
        this.carrier = carrier;
        this.board = board;
        this.peer = peer;
        this.self = self;
    }

    @Override
    public TransportKind kind() {
        return self ? TransportKind.SELF : TransportKind.SHARED_MEMORY;
    }

    /** Several frames, so that the copy out of one overlaps the copy into the next. */
    @Override
    public int pipelineBytes(long messageBytes) {
        return (int) Math.min(Long.highestOneBit(messageBytes) / FRAMES_PER_MESSAGE, LARGEST_PIPELINED_FRAME);
    }

    @Override
    public long claim(int bytes) {
        RingWriter ring = writer;
        return ring != null ? ring.claim(bytes) : claimFirst(bytes);
    }

    @Override
    public void commit(int bytes) {
        RingWriter ring = writer;
        if (ring != null && ring.commit(bytes)) ringDoorbell();
    }

    @Override
    public void watch() {
        if (self || ending || outbound != null) return;
        try {
            outbound = PeerSocket.connect(carrier, board, this, Path.of(peer.socket()));
        } catch (IOException e) {
            fail("it cannot be reached at " + peer.socket() + " (" + e.getMessage() + ")");
        }
    }

    @Override
    public @Nullable PeerMemory peerMemory() {
        return peerMemory;
    }

    @Override
    public @Nullable ClaimBoard sendingClaims() {
        return sendingClaims;
    }

    @Override
    public void close() {
        if (!board.forget(this)) return;
        ending = true;
        writer = null;
        if (reader != null) reader.stop();
        carrier.remove(this, reader);
        if (outbound != null) outbound.close();
        if (inbound != null) inbound.close();
        // A frame of this ring may be in the receiver's hands right now.
        board.afterDelivery(arena::close);
    }

    @Override
    void drain() {
        while (reader != null && reader.poll() > 0) {
            // Each poll is bounded, and the ring is no longer being filled.
        }
        // The reader removes the file once it has mapped it, which this one may never have done.
        if (ringFile != null) Folders.remove(ringFile);
    }

    /** Ends the link at the next look at the sockets. */
    void fail(String cause) {
        ending = true;
        writer = null;
        board.end(this, cause);
    }

    /** Returns false if this link has its inbound socket already. */
    boolean accept(PeerSocket socket) {
        if (inbound != null || self) return false;
        inbound = socket;
        return true;
    }

    void readFrom(Path file, Greeting greeting) throws IOException {
        if (reader != null) throw new IOException("it announced a second ring");
        MemorySegment ring = RingFile.adopt(file, arena);
        peerMemory = new PeerMemory(greeting, new ClaimBoard(ring));
        read(ring);
    }

    void ringDoorbell() {
        board.meters().doorbells.increment();
        PeerSocket socket = outbound != null ? outbound : inbound;
        if (socket != null) socket.ringDoorbell();
        else board.wakeUp();
    }

    boolean prepareToSleep() {
        return writer == null || writer.prepareToSleep();
    }

    private void read(MemorySegment ring) {
        reader = new RingReader(ring, this, board.receiver());
        carrier.add(reader);
    }

    private long claimFirst(int bytes) {
        watch();
        if (ending) return NO_ROOM;
        try {
            MemorySegment ring = outbound == null ? loop() : share(outbound);
            writer = new RingWriter(ring);
            return writer.claim(bytes);
        } catch (IOException e) {
            fail(String.valueOf(e.getMessage()));
            return NO_ROOM;
        }
    }

    private MemorySegment loop() {
        MemorySegment ring = arena.allocate(Ring.FRAMES + (long) carrier.ringBytes(), Ring.FRAMES);
        read(ring);
        return ring;
    }

    private MemorySegment share(PeerSocket socket) throws IOException {
        RingFile file = carrier.newRingFile(arena);
        ringFile = file.path();
        sendingClaims = new ClaimBoard(file.memory());
        socket.announceRing(file.path());
        return file.memory();
    }
}
