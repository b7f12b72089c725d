package io.mpit.core.data;

import io.mpit.transport.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Arithmetic on a few numbers, one at a time. Most reductions are of a single number, for which filling tiles and
 * entering a vector loop take several times as long as this.
 */
final class ScalarKernel {
    static final int MOST_BYTES = 32;

    /** Holds operands that are not off-heap already. */
    private final MemorySegment stage = Arena.ofAuto().allocate(2 * MOST_BYTES, Long.BYTES);

    private final long leftStage = stage.address();
    private final long rightStage = leftStage + MOST_BYTES;

    static boolean applies(Operator op, Predefined type) {
        return (type == Predefined.DOUBLE
                        || type == Predefined.LONG
                        || type == Predefined.INT
                        || type == Predefined.FLOAT)
                && (op == Operator.SUM || op == Operator.MAX || op == Operator.MIN);
    }

    /** As {@link Reducer#reduce}. */
    void reduce(
            Operator op,
            Predefined type,
            Payload left,
            long leftFrom,
            Payload right,
            long rightFrom,
            Payload out,
            long outFrom,
            int bytes) {
        long a = addressOf(left, leftFrom, bytes, leftStage);
        long b = addressOf(right, rightFrom, bytes, rightStage);
        long to = out.address() != 0 ? out.addressOf(outFrom, bytes) : rightStage;
        for (int at = 0; at < bytes; ) at += combine(op, type, a + at, b + at, to + at);
        if (to == rightStage) out.unpack(outFrom, to, bytes);
    }

    private static long addressOf(Payload operand, long from, int bytes, long stage) {
        if (operand.address() != 0) return operand.addressOf(from, bytes);
        operand.pack(from, stage, bytes);
        return stage;
    }

    /** Returns the size of the number. A narrow type gets the same result by way of the wide one. */
    private static int combine(Operator op, Predefined type, long a, long b, long to) {
        if (type == Predefined.DOUBLE) {
            double result = reals(
                    op, Double.longBitsToDouble(RawMemory.getLong(a)), Double.longBitsToDouble(RawMemory.getLong(b)));
            RawMemory.putLong(to, Double.doubleToRawLongBits(result));
            return Double.BYTES;
        }
        if (type == Predefined.LONG) {
            RawMemory.putLong(to, integers(op, RawMemory.getLong(a), RawMemory.getLong(b)));
            return Long.BYTES;
        }
        if (type == Predefined.INT) {
            RawMemory.putInt(to, (int) integers(op, RawMemory.getInt(a), RawMemory.getInt(b)));
            return Integer.BYTES;
        }
        double result = reals(op, Float.intBitsToFloat(RawMemory.getInt(a)), Float.intBitsToFloat(RawMemory.getInt(b)));
        RawMemory.putInt(to, Float.floatToRawIntBits((float) result));
        return Float.BYTES;
    }

    private static double reals(Operator op, double a, double b) {
        if (op == Operator.SUM) return a + b;
        return op == Operator.MAX ? Math.max(a, b) : Math.min(a, b);
    }

    private static long integers(Operator op, long a, long b) {
        if (op == Operator.SUM) return a + b;
        return op == Operator.MAX ? Math.max(a, b) : Math.min(a, b);
    }
}
