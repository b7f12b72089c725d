package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Off-heap memory by address. The JIT folds the bounds and liveness checks of a constant segment, so each access is one
 * instruction. The caller checks bounds and keeps the memory alive.
 */
public final class RawMemory {
    /** The whole address space: an offset into it is an address. */
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final VarHandle WORD = JAVA_LONG.varHandle();

    /** No address has its top bits set. Clearing them proves to the JIT that an access is in bounds. */
    private static final long ADDRESS = Long.MAX_VALUE >> 1;

    /** This also proves the alignment. */
    private static final long WORD_ADDRESS = ADDRESS & -Long.BYTES;

    private RawMemory() {}

    public static byte getByte(long address) {
        return ALL.get(JAVA_BYTE, address);
    }

    public static void putByte(long address, byte value) {
        ALL.set(JAVA_BYTE, address, value);
    }

    public static int getInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, address);
    }

    public static void putInt(long address, int value) {
        ALL.set(JAVA_INT_UNALIGNED, address, value);
    }

    public static long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    public static void putLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    // The fields of one record, at constant offsets, share the work on its address.

    public static int getInt(long record, int offset) {
        return ALL.get(JAVA_INT_UNALIGNED, (record & ADDRESS) + offset);
    }

    public static void putInt(long record, int offset, int value) {
        ALL.set(JAVA_INT_UNALIGNED, (record & ADDRESS) + offset, value);
    }

    public static long getLong(long record, int offset) {
        return ALL.get(JAVA_LONG_UNALIGNED, (record & ADDRESS) + offset);
    }

    public static void putLong(long record, int offset, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, (record & ADDRESS) + offset, value);
    }

    public static long getAcquire(long address) {
        return (long) WORD.getAcquire(ALL, address & WORD_ADDRESS);
    }

    public static void putRelease(long address, long value) {
        WORD.setRelease(ALL, address & WORD_ADDRESS, value);
    }

    public static boolean compareAndSet(long address, long expected, long value) {
        return WORD.compareAndSet(ALL, address, expected, value);
    }

    /** Copies between ranges that do not overlap, or that are the same. */
    public static void copy(long from, long to, long bytes) {
        if (bytes == Long.BYTES) putLong(to, 0, getLong(from, 0));
        else copyRun(from, to, bytes);
    }

    private static void copyRun(long from, long to, long bytes) {
        if (bytes > Long.BYTES && bytes <= 2 * Long.BYTES) {
            long last = bytes - Long.BYTES;
            putLong(to, getLong(from));
            putLong(to + last, getLong(from + last));
        } else {
            MemorySegment.copy(ALL, from, ALL, to, bytes);
        }
    }
}
