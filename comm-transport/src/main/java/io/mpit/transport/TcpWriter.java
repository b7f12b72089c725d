package io.mpit.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The sending end of one TCP connection. It takes frames before it has a socket. */
final class TcpWriter {
    /** It holds this much that is unsent, or else one frame of any size. */
    private static final int MOST_UNSENT_BYTES = 128 << 10;

    private static final int WRITES_PER_DELAY = 8;
    private static final long LONGEST_DELAY_NANOS = 2_000_000;

    private final TransportMeters meters;
    private final TcpBuffer unsent = new TcpBuffer();
    private final AddressWindow window = new AddressWindow();
    private final ByteBuffer[] pair = new ByteBuffer[2];
    private final @Nullable RandomGenerator delays;
    private @Nullable SocketChannel channel;
    private boolean full;
    private boolean delayed;
    private long delayedUntil;

    /** {@code delays}, if any, decides which writes are held back. */
    TcpWriter(TransportMeters meters, @Nullable RandomGenerator delays) {
        this.meters = meters;
        this.delays = delays;
    }

    void connect(SocketChannel socket) {
        channel = socket;
    }

    int unsentBytes() {
        return unsent.size();
    }

    /** Whether the socket did not take all of the last write. */
    boolean isFull() {
        return full;
    }

    long claim(int bytes) {
        int footprint = TcpBuffer.PREFIX_BYTES + bytes;
        if (unsent.size() > 0 && unsent.size() + footprint > MOST_UNSENT_BYTES) return Link.NO_ROOM;
        unsent.reserve(footprint);
        return unsent.end() + TcpBuffer.PREFIX_BYTES;
    }

    /** Keeps the claimed frame, of which so many bytes have been filled in. */
    void append(int number, int bytes, int filledBytes) {
        RawMemory.putInt(unsent.end(), bytes);
        RawMemory.putInt(unsent.end() + TcpBuffer.NUMBER, number);
        unsent.add(TcpBuffer.PREFIX_BYTES + filledBytes);
    }

    /** Writes what the socket takes, and returns how much that was. */
    int flush() throws IOException {
        SocketChannel socket = channel;
        if (socket == null || unsent.size() == 0 || isDelayed()) return 0;
        int written = socket.write(unsent.contents());
        unsent.remove(written);
        wrote(written);
        return written;
    }

    /** Writes what is unsent and then the rest of the last frame, from where it lies. What is left over is copied. */
    void flushWith(long address, int bytes) throws IOException {
        SocketChannel socket = channel;
        int held = unsent.size();
        int written = 0;
        if (socket != null && !isDelayed()) {
            pair[0] = unsent.contents();
            pair[1] = window.over(address, bytes);
            written = (int) socket.write(pair);
        }
        int taken = Math.max(0, written - held);
        unsent.remove(written - taken);
        RawMemory.copy(address + taken, unsent.end(), bytes - taken);
        unsent.add(bytes - taken);
        wrote(written);
    }

    /** Drops what is unsent, and tells the peer that nothing more will come. */
    void shutDown() {
        unsent.remove(unsent.size());
        try {
            if (channel != null) channel.shutdownOutput();
        } catch (IOException alreadyBroken) {
            // The peer learns of that by itself.
        }
    }

    private void wrote(int bytes) {
        full = unsent.size() > 0;
        if (bytes == 0) return;
        meters.tcpWrites.increment();
        meters.tcpBytesSent.add(bytes);
    }

    private boolean isDelayed() {
        if (delays == null) return false;
        long now = System.nanoTime();
        if (delayed) {
            delayed = now - delayedUntil < 0;
        } else if (delays.nextInt(WRITES_PER_DELAY) == 0) {
            delayed = true;
            delayedUntil = now + delays.nextLong(LONGEST_DELAY_NANOS);
        }
        return delayed;
    }
}
