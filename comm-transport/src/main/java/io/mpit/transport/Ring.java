package io.mpit.transport;

/**
 * The layout of a ring, which carries frames one way between two processes.
 *
 * <pre>
 *    0  consumed position     written by the reader, in batches
 *  128  reader is asleep      set by the reader, cleared by whoever rings its doorbell
 *  256  writer wants room     set by the writer, cleared by whoever rings its doorbell
 *  512  claim board           a cache line per large copy in progress
 * 4096  frames                each starts on a cache line: a header word, then its bytes
 * </pre>
 *
 * A header holds a stamp of its own position above the frame's length. The reader polls for the stamp that it expects
 * next, so a small frame crosses between the cores as one cache line.
 */
final class Ring {
    static final int LINE = 64;
    static final int CONSUMED = 0;
    static final int READER_ASLEEP = 128;
    static final int WRITER_WANTS_ROOM = 256;
    static final int BOARD = 512;
    static final int FRAMES = 4096;
    static final int HEADER_BYTES = Long.BYTES;

    /** The length of a frame that only says "go on at the start of the ring". */
    static final int WRAP = -1;

    static final int MIN_CAPACITY = 16 << 10;
    static final int MAX_CAPACITY = 64 << 20;

    private Ring() {}

    /** Never zero, which is what fresh memory holds. */
    static int stamp(long position) {
        return (int) (position >>> 6) | Integer.MIN_VALUE;
    }

    static long header(long position, int bytes) {
        return (long) stamp(position) << Integer.SIZE | Integer.toUnsignedLong(bytes);
    }

    static boolean isHeaderAt(long word, long position) {
        return (int) (word >>> Integer.SIZE) == stamp(position);
    }

    static int footprint(int bytes) {
        return (bytes + HEADER_BYTES + LINE - 1) & -LINE;
    }

    /** Small enough that a frame, a wrap before it and the space not yet returned always fit together. */
    static int maxFrameBytes(int capacity) {
        return capacity / 4 + LINE - HEADER_BYTES;
    }

    static boolean isCapacity(long bytes) {
        return bytes >= MIN_CAPACITY && bytes <= MAX_CAPACITY && Long.bitCount(bytes) == 1;
    }
}
