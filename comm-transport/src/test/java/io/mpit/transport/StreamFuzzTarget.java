package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ScatteringByteChannel;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Gives bytes to the handshake, which must refuse them, and in pieces to a {@link TcpReader}, whose frames must be those
 * that a plain reading finds.
 */
public final class StreamFuzzTarget implements ScatteringByteChannel, Receiver {
    private static final Handshake HANDSHAKE = new Handshake(new byte[16]);
    private static final MemorySegment PLACE = Arena.global().allocate(TcpLink.MAX_FRAME_BYTES + 1);
    private static final byte GUARD = 0x55;

    private final ByteBuffer unread;
    private final ByteBuffer unchecked;
    private final SplittableRandom pieces;

    private StreamFuzzTarget(byte[] input) {
        unread = ByteBuffer.wrap(input);
        unchecked = ByteBuffer.wrap(input).order(ByteOrder.nativeOrder());
        pieces = new SplittableRandom(Arrays.hashCode(input));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        new StreamFuzzTarget(input).readFrames();
        try {
            byte[] hello = Arrays.copyOf(input, Handshake.HELLO_BYTES);
            Handshake.checkOpening(hello, Math.min(input.length, hello.length));
            throw new AssertionError("admitted " + HANDSHAKE.readHello("server", HANDSHAKE.challenge(), hello));
        } catch (IOException refused) {
            // As it must be.
        }
    }

    @SuppressWarnings("NullAway") // The reader only passes its link on.
    private void readFrames() {
        TcpReader reader = new TcpReader(this, null, this);
        try {
            while (reader.fill() >= 0) {
                while (reader.hasPrefix() && reader.hasFrame()) reader.deliver();
            }
        } catch (IOException refused) {
            if (Integer.compareUnsigned(nextLength(), TcpLink.MAX_FRAME_BYTES) <= 0) throw new AssertionError(refused);
            return;
        }
        int left = unchecked.remaining() - TcpBuffer.PREFIX_BYTES;
        if (left >= 0 && left >= nextLength()) throw new AssertionError("a whole frame was not delivered");
    }

    private int nextLength() {
        return unchecked.getInt(unchecked.position());
    }

    @Override
    public boolean onFrame(Link link, long address, int bytes) {
        int start = unchecked.position() + TcpBuffer.PREFIX_BYTES;
        MemorySegment expected = MemorySegment.ofBuffer(unchecked.slice(start, nextLength()));
        if (expected.mismatch(RawMemory.ALL.asSlice(address, bytes)) >= 0) throw new AssertionError("a wrong frame");
        unchecked.position(start + bytes);
        return true;
    }

    @Override
    public long placeFor(Link link, long head, int frameBytes) {
        PLACE.set(JAVA_BYTE, frameBytes, GUARD);
        return pieces.nextBoolean() ? PLACE.address() + Link.HEAD_BYTES : NO_PLACE;
    }

    @Override
    public boolean onPlaced(Link link, long head, int frameBytes) {
        if (PLACE.get(JAVA_BYTE, frameBytes) != GUARD) throw new AssertionError("it wrote past the place");
        RawMemory.copy(head, PLACE.address(), Link.HEAD_BYTES);
        return onFrame(link, PLACE.address(), frameBytes);
    }

    @Override
    public int read(ByteBuffer target) {
        return (int) read(new ByteBuffer[] {target});
    }

    @Override
    public long read(ByteBuffer[] targets) {
        return read(targets, 0, targets.length);
    }

    @Override
    public long read(ByteBuffer[] targets, int first, int count) {
        if (!unread.hasRemaining()) return -1;
        int piece = Math.min(unread.remaining(), 1 + pieces.nextInt(1 << pieces.nextInt(16)));
        int read = 0;
        for (int i = first; i < first + count; i++) {
            int bytes = Math.min(piece - read, targets[i].remaining());
            targets[i].put(unread.slice(unread.position() + read, bytes));
            read += bytes;
        }
        unread.position(unread.position() + read);
        return read;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {}
}
