package io.mpit.core.data;

import static io.mpit.core.data.ByteArrays.getInt;
import static io.mpit.core.data.ByteArrays.getLong;
import static io.mpit.core.data.ByteArrays.getShort;

/** {@code MINLOC} and {@code MAXLOC} on packed pairs: a value, then an int index with no gap. */
final class PairKernel {
    private PairKernel() {}

    static void apply(boolean greatest, Predefined type, byte[] a, byte[] b, int bytes) {
        int valueBytes = switch (type) {
            case SHORT_INT -> Short.BYTES;
            case LONG_INT, DOUBLE_INT -> Long.BYTES;
            default -> Integer.BYTES;
        };
        int size = valueBytes + Integer.BYTES;
        for (int at = 0; at < bytes; at += size) {
            int order = greatest ? compare(type, a, b, at) : compare(type, b, a, at);
            if (order == 0) order = Integer.compare(getInt(b, at + valueBytes), getInt(a, at + valueBytes));
            if (order > 0) System.arraycopy(a, at, b, at, size);
        }
    }

    /** NaN is greater than any number, so that the order of ranks does not matter. */
    private static int compare(Predefined type, byte[] a, byte[] b, int at) {
        return switch (type) {
            case SHORT_INT -> Short.compare(getShort(a, at), getShort(b, at));
            case LONG_INT -> Long.compare(getLong(a, at), getLong(b, at));
            case FLOAT_INT -> compare(Float.intBitsToFloat(getInt(a, at)), Float.intBitsToFloat(getInt(b, at)));
            case DOUBLE_INT ->
                compare(Double.longBitsToDouble(getLong(a, at)), Double.longBitsToDouble(getLong(b, at)));
            default -> Integer.compare(getInt(a, at), getInt(b, at));
        };
    }

    private static int compare(double a, double b) {
        return a == b ? 0 : Double.compare(a, b);
    }
}
