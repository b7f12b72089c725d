package io.mpit.core.data;

import io.mpit.transport.RawMemory;

/** Moves runs between off-heap memory and their packed form. */
final class OffHeap {
    /** Up to this size, runs move faster as columns of single accesses than by a copy each. */
    static final int LONGEST_IN_COLUMNS = 32;

    private OffHeap() {}

    static void move(long at, long address, long bytes, boolean packing) {
        RawMemory.copy(packing ? at : address, packing ? address : at, bytes);
    }

    static void moveRuns(long at, long stride, long size, int count, long address, long pitch, boolean packing) {
        if (packing) copyRuns(at, stride, address, pitch, size, count);
        else copyRuns(address, pitch, at, stride, size, count);
    }

    private static void copyRuns(long from, long fromStride, long to, long toStride, long size, int count) {
        if (size > LONGEST_IN_COLUMNS) {
            for (int i = 0; i < count; i++) RawMemory.copy(from + i * fromStride, to + i * toStride, size);
            return;
        }
        for (int done = 0; done < size; done += columnWidth(size - done)) {
            copyColumn(from + done, fromStride, to + done, toStride, columnWidth(size - done), count);
        }
    }

    /** The widest single access that fits in so many bytes. */
    static int columnWidth(long bytes) {
        if (bytes >= Long.BYTES) return Long.BYTES;
        return bytes >= Integer.BYTES ? Integer.BYTES : 1;
    }

    private static void copyColumn(long from, long fromStride, long to, long toStride, int width, int count) {
        if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                RawMemory.putLong(to + i * toStride, RawMemory.getLong(from + i * fromStride));
            }
        } else if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                RawMemory.putInt(to + i * toStride, RawMemory.getInt(from + i * fromStride));
            }
        } else {
            for (int i = 0; i < count; i++) {
                RawMemory.putByte(to + i * toStride, RawMemory.getByte(from + i * fromStride));
            }
        }
    }
}
