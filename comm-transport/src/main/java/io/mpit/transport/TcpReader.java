package io.mpit.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ScatteringByteChannel;

/**
 * The receiving end of one TCP connection. It cuts the bytes into frames, and reads the body of a long frame straight
 * into the place that the {@link Receiver} names.
 */
final class TcpReader {
    /** A shorter body is copied faster than it is read by a call of its own. */
    private static final int LEAST_PLACED_BYTES = 8 << 10;

    private static final int HEAD_END = TcpBuffer.PREFIX_BYTES + Link.HEAD_BYTES;
    private static final int LEAST_READ_AHEAD = 2 << 10;
    private static final int MOST_READ_AHEAD = 32 << 10;

    private final ScatteringByteChannel channel;
    private final Link link;
    private final Receiver receiver;
    private final TcpBuffer input = new TcpBuffer();
    private final AddressWindow window = new AddressWindow();
    private final ByteBuffer[] pair = new ByteBuffer[2];
    private int readAhead = LEAST_READ_AHEAD;

    /** Whether the first frame's body goes to a place of the receiver's, so that the buffer has only its head. */
    private boolean placing;

    private long place;
    private int unplacedBytes;

    TcpReader(ScatteringByteChannel channel, Link link, Receiver receiver) {
        this.channel = channel;
        this.link = link;
        this.receiver = receiver;
    }

    /** Whether the first frame's {@link #number} is known. */
    boolean hasPrefix() {
        return input.size() >= TcpBuffer.PREFIX_BYTES;
    }

    int number() {
        return RawMemory.getInt(input.start() + TcpBuffer.NUMBER);
    }

    /** Whether the first frame, whose prefix is here, is whole. If not, it gets ready to read the rest. */
    boolean hasFrame() throws IOException {
        if (placing) return unplacedBytes == 0;
        int bytes = length();
        if (bytes < 0 || bytes > TcpLink.MAX_FRAME_BYTES) {
            throw new IOException("it sent a frame of " + bytes + " bytes");
        }
        int missing = TcpBuffer.PREFIX_BYTES + bytes - input.size();
        if (missing >= LEAST_PLACED_BYTES && input.size() >= HEAD_END) askForPlace(bytes, missing);
        return missing <= 0;
    }

    /** Hands over the first frame, which is whole. Returns the receiver's answer. */
    boolean deliver() {
        long frame = input.start() + TcpBuffer.PREFIX_BYTES;
        int bytes = length();
        if (!placing) {
            input.remove(TcpBuffer.PREFIX_BYTES + bytes);
            return receiver.onFrame(link, frame, bytes);
        }
        placing = false;
        input.remove(HEAD_END);
        return receiver.onPlaced(link, frame, bytes);
    }

    /** Reads once, after {@link #hasFrame} said no. Returns the number of bytes, or -1 at the end of the stream. */
    int fill() throws IOException {
        if (placing) return fillPlace();
        int missing = hasPrefix() ? TcpBuffer.PREFIX_BYTES + length() - input.size() : 0;
        int wanted = missing + (missing < LEAST_PLACED_BYTES ? readAhead : HEAD_END);
        input.reserve(wanted);
        int read = channel.read(input.vacancy(wanted));
        if (read == wanted) readAhead = Math.min(readAhead * 2, MOST_READ_AHEAD);
        if (read > 0) input.add(read);
        return read;
    }

    /** Reads once and keeps nothing. */
    int discard() throws IOException {
        input.remove(input.size());
        input.reserve(MOST_READ_AHEAD);
        return channel.read(input.vacancy(MOST_READ_AHEAD));
    }

    private int length() {
        return RawMemory.getInt(input.start());
    }

    private void askForPlace(int bytes, int missing) {
        long target = receiver.placeFor(link, input.start() + TcpBuffer.PREFIX_BYTES, bytes);
        if (target == Receiver.NO_PLACE) return;
        int early = input.size() - HEAD_END;
        RawMemory.copy(input.start() + HEAD_END, target, early);
        input.add(-early);
        placing = true;
        place = target + early;
        unplacedBytes = missing;
    }

    /** Of the next frame it reads only the head, since that frame is likely to have a place too. */
    private int fillPlace() throws IOException {
        input.reserve(HEAD_END);
        pair[0] = window.over(place, unplacedBytes);
        pair[1] = input.vacancy(HEAD_END);
        int read = (int) channel.read(pair);
        if (read <= 0) return read;
        int placed = Math.min(read, unplacedBytes);
        place += placed;
        unplacedBytes -= placed;
        input.add(read - placed);
        return read;
    }
}
