package io.mpit.transport;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * The bytes between a socket and the frames that they make up. It starts empty and grows with use. On the wire, in
 * native byte order, a frame is
 *
 * <pre>
 * 0 length   4 number, counted over all the connections of its link   8 its bytes
 * </pre>
 */
final class TcpBuffer {
    static final int NUMBER = 4;
    static final int PREFIX_BYTES = 8;

    private static final int SMALLEST = 4 << 10;

    private ByteBuffer memory = ByteBuffer.allocateDirect(0);
    private long base;
    private int start;
    private int end;

    /** How many bytes it holds. */
    int size() {
        return end - start;
    }

    /** The address of the first byte that it holds. */
    long start() {
        return base + start;
    }

    /** The address at which more bytes go. */
    long end() {
        return base + end;
    }

    int room() {
        return memory.capacity() - end;
    }

    /** Makes room for so many more bytes. That may move those that it holds. */
    void reserve(int bytes) {
        if (bytes <= room()) return;
        int size = size();
        ByteBuffer target = memory;
        if (size + bytes > memory.capacity()) {
            target = ByteBuffer.allocateDirect(Math.max(SMALLEST, Math.max(size + bytes, size * 2)));
            base = MemorySegment.ofBuffer(target).address();
        }
        memory = target.clear().put(0, memory.clear(), start, size);
        start = 0;
        end = size;
    }

    void add(int bytes) {
        end += bytes;
    }

    /** Drops bytes from the start. They stay where they are until something is added. */
    void remove(int bytes) {
        start += bytes;
        if (start == end) {
            start = 0;
            end = 0;
        }
    }

    /** What it holds, for a socket to write. */
    ByteBuffer contents() {
        return memory.limit(end).position(start);
    }

    /** So much of its room, for a socket to read into. */
    ByteBuffer vacancy(int bytes) {
        return memory.limit(end + bytes).position(end);
    }
}
