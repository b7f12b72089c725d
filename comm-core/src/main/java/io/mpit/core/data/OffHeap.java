package io.mpit.core.data;

import io.mpit.transport.RawMemory;

/** Moves runs between off-heap memory and their packed form. */
final class OffHeap {
    private OffHeap() {}

    static void move(long at, long address, long bytes, boolean packing) {
        RawMemory.copy(packing ? at : address, packing ? address : at, bytes);
    }

    static void moveRuns(long at, long stride, long size, int count, long address, boolean packing) {
        if (packing) copyRuns(at, stride, address, size, size, count);
        else copyRuns(address, size, at, stride, size, count);
    }

    private static void copyRuns(long from, long fromStride, long to, long toStride, long size, int count) {
        if (size == Long.BYTES) {
            for (int i = 0; i < count; i++) RawMemory.putLong(to + i * toStride, RawMemory.getLong(from + i * fromStride));
        } else if (size == Integer.BYTES) {
            for (int i = 0; i < count; i++) RawMemory.putInt(to + i * toStride, RawMemory.getInt(from + i * fromStride));
        } else {
            for (int i = 0; i < count; i++) RawMemory.copy(from + i * fromStride, to + i * toStride, size);
        }
    }
}
