package io.mpit.core.data;

import io.mpit.transport.RawMemory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Wider numbers inside byte arrays, at any index and in native order. */
final class ByteArrays {
    private static final VarHandle SHORT = view(short[].class);
    private static final VarHandle INT = view(int[].class);
    private static final VarHandle LONG = view(long[].class);

    private ByteArrays() {}

    static short getShort(byte[] array, int index) {
        return (short) SHORT.get(array, index);
    }

    static int getInt(byte[] array, int index) {
        return (int) INT.get(array, index);
    }

    static long getLong(byte[] array, int index) {
        return (long) LONG.get(array, index);
    }

    static void putInt(byte[] array, int index, int value) {
        INT.set(array, index, value);
    }

    static void putLong(byte[] array, int index, long value) {
        LONG.set(array, index, value);
    }

    /** Moves evenly spaced ints or longs, by {@code width}. */
    static void moveColumn(
            byte[] a, int first, int step, int width, int count, long address, long pitch, boolean packing) {
        if (width == Long.BYTES && packing) {
            for (int i = 0; i < count; i++) RawMemory.putLong(address + i * pitch, getLong(a, first + i * step));
        } else if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) putLong(a, first + i * step, RawMemory.getLong(address + i * pitch));
        } else if (packing) {
            for (int i = 0; i < count; i++) RawMemory.putInt(address + i * pitch, getInt(a, first + i * step));
        } else {
            for (int i = 0; i < count; i++) putInt(a, first + i * step, RawMemory.getInt(address + i * pitch));
        }
    }

    private static VarHandle view(Class<?> arrayType) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.nativeOrder());
    }
}
