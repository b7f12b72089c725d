package io.mpit.core;

import io.mpit.transport.Link;
import io.mpit.transport.RawMemory;

/**
 * The frames that the core exchanges, in native byte order.
 *
 * <pre>
 * every frame    0 kind:8 flags:8 data offset:16
 * EAGER          4 tag   8 context  16 sequence                              data at 24, 32 or 56
 * ANNOUNCE       as EAGER, then  24 total  32 pushed  36 id  40 address  48 handle   data at 56 or 120
 * DATA           4 id    8 position                                          data at 56
 * control        4 id    8 amount   16 address  24 handle  32 ticket
 * </pre>
 *
 * A piggyback word, if flagged, stands just before the data. A frame starts 8 bytes into a cache line, so a small
 * message shares that line with its header, and the data of any other starts on a line of its own.
 */
final class Wire {
    /** A whole message. */
    static final int EAGER = 1;
    /** The envelope of a longer message, whose first {@code pushed} bytes follow unasked. */
    static final int ANNOUNCE = 2;

    static final int DATA = 3;
    /** The receive has matched and wants the message up to {@code amount}; the sender may write it to the address. */
    static final int GRANT = 4;
    /** The sender has copied {@code amount} bytes itself. */
    static final int HELPED = 5;
    /** The receiver needs nothing more of this message. */
    static final int DONE = 6;
    /** The sender's eager messages may cost up to {@code amount} in all. */
    static final int CREDIT = 7;

    /** Takes back the message whose sequence number is {@code amount} and whose context is {@code address}. */
    static final int CANCEL = 8;

    static final int CANCELLED = 9;
    /** The receiver is finalizing, and will never match this message. */
    static final int REFUSED = 10;
    /** The peer has reached the stage of Finalize that is in {@code id}. */
    static final int FINALIZING = 11;
    /** The rank in {@code id} has failed. */
    static final int FAILED = 12;

    static final int HAS_PIGGYBACK = 1 << 8;
    /** The send waits for GRANT or DONE. */
    static final int WANTS_REPLY = 1 << 9;
    /** The message stands for data that a failed collective could not give. */
    static final int FAILURE_NOTICE = 1 << 10;

    static final int TAG = 4;
    static final int CONTEXT = 8;
    static final int SEQUENCE = 16;
    static final int EAGER_BYTES = 24;
    static final int TOTAL = 24;
    static final int PUSHED = 32;
    static final int ANNOUNCED_ID = 36;
    static final int SOURCE_ADDRESS = 40;
    static final int SOURCE_HANDLE = 48;

    static final int ID = 4;
    static final int POSITION = 8;
    static final int AMOUNT = 8;
    static final int TARGET_ADDRESS = 16;
    static final int TARGET_HANDLE = 24;
    static final int TICKET = 32;
    static final int CONTROL_BYTES = 36;

    static final int FIRST_LINE_BYTES = Link.HEAD_BYTES;
    static final int TWO_LINES_BYTES = 120;

    private Wire() {}

    static int head(int kind, int flags, int dataOffset) {
        return kind | flags | dataOffset << 16;
    }

    static int kind(int head) {
        return head & 0xFF;
    }

    static int dataOffset(int head) {
        return head >>> 16;
    }

    /** Where the data of an EAGER frame begins: in the header's cache line if it fits there, or else on the next. */
    static int wholeDataOffset(int flags, int length) {
        int header = (flags & HAS_PIGGYBACK) == 0 ? EAGER_BYTES : EAGER_BYTES + Long.BYTES;
        return header + length <= FIRST_LINE_BYTES ? header : FIRST_LINE_BYTES;
    }

    static long piggyback(long frame, int head) {
        return (head & HAS_PIGGYBACK) == 0 ? 0 : RawMemory.getLong(frame + dataOffset(head) - Long.BYTES);
    }

    /** Whether a frame is long enough for the header that its kind and flags promise. */
    static boolean isWhole(int head, int frameBytes) {
        int kind = kind(head);
        int header = kind == EAGER ? EAGER_BYTES : kind <= DATA ? FIRST_LINE_BYTES : CONTROL_BYTES;
        if ((head & HAS_PIGGYBACK) != 0) header += Long.BYTES;
        return header <= dataOffset(head) && dataOffset(head) <= frameBytes;
    }
}
