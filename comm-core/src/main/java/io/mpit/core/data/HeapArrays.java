package io.mpit.core.data;

import static io.mpit.transport.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.mpit.transport.RawMemory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Moves runs between primitive arrays and their packed form, without allocating. Positions are in bytes, and {@code
 * shift} is the base-2 logarithm of the array's element size.
 */
final class HeapArrays {
    private HeapArrays() {}

    /** The shift of a primitive array, or -1 for any other object. */
    static int shiftOf(Object array) {
        if (array instanceof double[] || array instanceof long[]) return 3;
        if (array instanceof int[] || array instanceof float[]) return 2;
        if (array instanceof byte[] || array instanceof boolean[]) return 0;
        return array instanceof short[] || array instanceof char[] ? 1 : -1;
    }

    static void move(Object array, int shift, long at, long address, long bytes, boolean packing) {
        if (!isWhole(at | bytes, shift)) {
            moveRagged(array, at, address, bytes, packing);
        } else if (bytes >> shift <= 2 && shift >= 2 || array instanceof boolean[]) {
            moveEach(array, (int) (at >> shift), 1, (int) (bytes >> shift), address, packing);
        } else if (packing) {
            MemorySegment.copy(array, (int) (at >> shift), ALL, layoutOf(array), address, (int) (bytes >> shift));
        } else {
            MemorySegment.copy(ALL, layoutOf(array), address, array, (int) (at >> shift), (int) (bytes >> shift));
        }
    }

    static void moveRuns(Object array, int shift, long at, long stride, long size, int count, long address, boolean packing) {
        if (size == 1 << shift && isWhole(at | stride, shift)) {
            moveEach(array, (int) (at >> shift), (int) (stride >> shift), count, address, packing);
        } else {
            for (int i = 0; i < count; i++) move(array, shift, at + i * stride, address + i * size, size, packing);
        }
    }

    static boolean isWhole(long bytes, int shift) {
        return (bytes & ((1 << shift) - 1)) == 0;
    }

    private static void moveEach(Object array, int first, int step, int count, long address, boolean packing) {
        if (packing) gather(array, first, step, count, address);
        else scatter(array, first, step, count, address);
    }

    private static void gather(Object array, int first, int step, int count, long to) {
        if (array instanceof double[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_DOUBLE_UNALIGNED, to + 8L * i, a[first + i * step]);
        } else if (array instanceof long[] a) {
            for (int i = 0; i < count; i++) RawMemory.putLong(to + 8L * i, a[first + i * step]);
        } else if (array instanceof int[] a) {
            for (int i = 0; i < count; i++) RawMemory.putInt(to + 4L * i, a[first + i * step]);
        } else if (array instanceof float[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_FLOAT_UNALIGNED, to + 4L * i, a[first + i * step]);
        } else if (array instanceof short[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_SHORT_UNALIGNED, to + 2L * i, a[first + i * step]);
        } else if (array instanceof char[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_CHAR_UNALIGNED, to + 2L * i, a[first + i * step]);
        } else if (array instanceof byte[] a) {
            for (int i = 0; i < count; i++) RawMemory.putByte(to + i, a[first + i * step]);
        } else if (array instanceof boolean[] a) {
            for (int i = 0; i < count; i++) RawMemory.putByte(to + i, (byte) (a[first + i * step] ? 1 : 0));
        }
    }

    private static void scatter(Object array, int first, int step, int count, long from) {
        if (array instanceof double[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_DOUBLE_UNALIGNED, from + 8L * i);
        } else if (array instanceof long[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getLong(from + 8L * i);
        } else if (array instanceof int[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getInt(from + 4L * i);
        } else if (array instanceof float[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_FLOAT_UNALIGNED, from + 4L * i);
        } else if (array instanceof short[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_SHORT_UNALIGNED, from + 2L * i);
        } else if (array instanceof char[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_CHAR_UNALIGNED, from + 2L * i);
        } else if (array instanceof byte[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getByte(from + i);
        } else if (array instanceof boolean[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getByte(from + i) != 0;
        }
    }

    private static ValueLayout layoutOf(Object array) {
        if (array instanceof byte[]) return JAVA_BYTE;
        if (array instanceof double[]) return JAVA_DOUBLE_UNALIGNED;
        if (array instanceof long[]) return JAVA_LONG_UNALIGNED;
        if (array instanceof int[]) return JAVA_INT_UNALIGNED;
        if (array instanceof float[]) return JAVA_FLOAT_UNALIGNED;
        return array instanceof short[] ? JAVA_SHORT_UNALIGNED : JAVA_CHAR_UNALIGNED;
    }

    /** The run starts or ends inside an element, which takes a datatype that does not suit the array. */
    private static void moveRagged(Object array, long at, long address, long bytes, boolean packing) {
        MemorySegment segment =
                switch (array) {
                    case double[] a -> MemorySegment.ofArray(a);
                    case long[] a -> MemorySegment.ofArray(a);
                    case int[] a -> MemorySegment.ofArray(a);
                    case float[] a -> MemorySegment.ofArray(a);
                    case short[] a -> MemorySegment.ofArray(a);
                    default -> MemorySegment.ofArray((char[]) array);
                };
        Segments.move(segment, at, address, bytes, packing);
    }
}
