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
        } else if (!moveScalar(array, (int) (at >> shift), address, bytes, packing)) {
            moveElements(array, (int) (at >> shift), (int) (bytes >> shift), address, packing);
        }
    }

    /** Moves a single number, as so many messages are, with one load and one store. Returns false for anything else. */
    private static boolean moveScalar(Object array, int index, long address, long bytes, boolean packing) {
        if (bytes == Long.BYTES && array instanceof double[] a) {
            if (packing) RawMemory.putLong(address, Double.doubleToRawLongBits(a[index]));
            else a[index] = Double.longBitsToDouble(RawMemory.getLong(address));
        } else if (bytes == Long.BYTES && array instanceof long[] a) {
            if (packing) RawMemory.putLong(address, a[index]);
            else a[index] = RawMemory.getLong(address);
        } else if (bytes == Long.BYTES && array instanceof byte[] a) {
            if (packing) RawMemory.putLong(address, ByteArrays.getLong(a, index));
            else ByteArrays.putLong(a, index, RawMemory.getLong(address));
        } else if (bytes == Integer.BYTES && array instanceof int[] a) {
            if (packing) RawMemory.putInt(address, a[index]);
            else a[index] = RawMemory.getInt(address);
        } else {
            return false;
        }
        return true;
    }

    /** Each branch gives the JIT a known class and a constant layout, so that most of the JDK's checks fold away. */
    @SuppressWarnings("IfChainToSwitch") // A switch on types links a call site, which slows a program's first message.
    private static void moveElements(Object array, int first, int count, long address, boolean packing) {
        if (array instanceof double[] a) {
            copy(a, JAVA_DOUBLE_UNALIGNED, first, count, address, packing);
        } else if (array instanceof byte[] a) {
            copy(a, JAVA_BYTE, first, count, address, packing);
        } else if (array instanceof int[] a) {
            copy(a, JAVA_INT_UNALIGNED, first, count, address, packing);
        } else if (array instanceof long[] a) {
            copy(a, JAVA_LONG_UNALIGNED, first, count, address, packing);
        } else if (array instanceof float[] a) {
            copy(a, JAVA_FLOAT_UNALIGNED, first, count, address, packing);
        } else if (array instanceof short[] a) {
            copy(a, JAVA_SHORT_UNALIGNED, first, count, address, packing);
        } else if (array instanceof char[] a) {
            copy(a, JAVA_CHAR_UNALIGNED, first, count, address, packing);
        } else {
            moveColumn(array, first, 1, count, address, 1, packing);
        }
    }

    private static void copy(Object array, ValueLayout layout, int first, int count, long address, boolean packing) {
        if (packing) MemorySegment.copy(array, first, ALL, layout, address, count);
        else MemorySegment.copy(ALL, layout, address, array, first, count);
    }

    static boolean movesInColumns(int shift, long at, long stride, long size) {
        return size <= (shift == 0 ? 2L : 1L) * OffHeap.LONGEST_IN_COLUMNS && isWhole(at | stride | size, shift);
    }

    static void moveColumns(
            Object array,
            int shift,
            long at,
            long stride,
            long size,
            int count,
            long address,
            long pitch,
            boolean packing) {
        int step = (int) (stride >> shift);
        for (int done = 0; done < size; ) {
            int first = (int) ((at + done) >> shift);
            int width = array instanceof byte[] ? OffHeap.columnWidth(size - done) : 1 << shift;
            if (width > 1 && array instanceof byte[] bytes) {
                ByteArrays.moveColumn(bytes, first, step, width, count, address + done, pitch, packing);
            } else {
                moveColumn(array, first, step, count, address + done, pitch, packing);
            }
            done += width;
        }
    }

    static boolean isWhole(long bytes, int shift) {
        return (bytes & ((1 << shift) - 1)) == 0;
    }

    private static void moveColumn(
            Object array, int first, int step, int count, long address, long pitch, boolean packing) {
        if (packing) gather(array, first, step, count, address, pitch);
        else scatter(array, first, step, count, address, pitch);
    }

    private static void gather(Object array, int first, int step, int count, long to, long pitch) {
        if (array instanceof double[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_DOUBLE_UNALIGNED, to + i * pitch, a[first + i * step]);
        } else if (array instanceof long[] a) {
            for (int i = 0; i < count; i++) RawMemory.putLong(to + i * pitch, a[first + i * step]);
        } else if (array instanceof int[] a) {
            for (int i = 0; i < count; i++) RawMemory.putInt(to + i * pitch, a[first + i * step]);
        } else if (array instanceof float[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_FLOAT_UNALIGNED, to + i * pitch, a[first + i * step]);
        } else if (array instanceof short[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_SHORT_UNALIGNED, to + i * pitch, a[first + i * step]);
        } else if (array instanceof char[] a) {
            for (int i = 0; i < count; i++) ALL.set(JAVA_CHAR_UNALIGNED, to + i * pitch, a[first + i * step]);
        } else if (array instanceof byte[] a) {
            for (int i = 0; i < count; i++) RawMemory.putByte(to + i * pitch, a[first + i * step]);
        } else if (array instanceof boolean[] a) {
            for (int i = 0; i < count; i++) RawMemory.putByte(to + i * pitch, (byte) (a[first + i * step] ? 1 : 0));
        }
    }

    private static void scatter(Object array, int first, int step, int count, long from, long pitch) {
        if (array instanceof double[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_DOUBLE_UNALIGNED, from + i * pitch);
        } else if (array instanceof long[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getLong(from + i * pitch);
        } else if (array instanceof int[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getInt(from + i * pitch);
        } else if (array instanceof float[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_FLOAT_UNALIGNED, from + i * pitch);
        } else if (array instanceof short[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_SHORT_UNALIGNED, from + i * pitch);
        } else if (array instanceof char[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = ALL.get(JAVA_CHAR_UNALIGNED, from + i * pitch);
        } else if (array instanceof byte[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getByte(from + i * pitch);
        } else if (array instanceof boolean[] a) {
            for (int i = 0; i < count; i++) a[first + i * step] = RawMemory.getByte(from + i * pitch) != 0;
        }
    }

    /** The run starts or ends inside an element, which takes a datatype that does not suit the array. */
    private static void moveRagged(Object array, long at, long address, long bytes, boolean packing) {
        MemorySegment segment = switch (array) {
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
