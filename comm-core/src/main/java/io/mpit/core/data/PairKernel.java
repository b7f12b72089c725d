package io.mpit.core.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** {@code MINLOC} and {@code MAXLOC} on packed pairs: a value, then an int index with no gap. */
final class PairKernel {
    private static final VarHandle SHORT = view(short[].class);
    private static final VarHandle INT = view(int[].class);
    private static final VarHandle LONG = view(long[].class);
    private static final VarHandle FLOAT = view(float[].class);
    private static final VarHandle DOUBLE = view(double[].class);

    private PairKernel() {}

    static void apply(boolean greatest, Predefined type, byte[] a, byte[] b, int bytes) {
        int valueBytes =
                switch (type) {
                    case SHORT_INT -> Short.BYTES;
                    case LONG_INT, DOUBLE_INT -> Long.BYTES;
                    default -> Integer.BYTES;
                };
        int size = valueBytes + Integer.BYTES;
        for (int at = 0; at < bytes; at += size) {
            int order = greatest ? compare(type, a, b, at) : compare(type, b, a, at);
            if (order == 0) order = Integer.compare((int) INT.get(b, at + valueBytes), (int) INT.get(a, at + valueBytes));
            if (order > 0) System.arraycopy(a, at, b, at, size);
        }
    }

    private static int compare(Predefined type, byte[] a, byte[] b, int at) {
        // Adding zero makes -0.0 tie with 0.0. NaN is greater than any number, so the order of ranks does not matter.
        return switch (type) {
            case SHORT_INT -> Short.compare((short) SHORT.get(a, at), (short) SHORT.get(b, at));
            case LONG_INT -> Long.compare((long) LONG.get(a, at), (long) LONG.get(b, at));
            case FLOAT_INT -> Float.compare((float) FLOAT.get(a, at) + 0f, (float) FLOAT.get(b, at) + 0f);
            case DOUBLE_INT -> Double.compare((double) DOUBLE.get(a, at) + 0d, (double) DOUBLE.get(b, at) + 0d);
            default -> Integer.compare((int) INT.get(a, at), (int) INT.get(b, at));
        };
    }

    private static VarHandle view(Class<?> arrayType) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.nativeOrder());
    }
}
