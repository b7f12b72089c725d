package io.mpit.core.data;

/** The predefined operations on numbers, as plain loops that the JIT vectorises: {@code b[i] = a[i] op b[i]}. */
final class Kernels {
    private Kernels() {}

    /** An array of the kind that {@link #apply} takes for the type. */
    static Object newArray(Predefined type, int bytes) {
        return switch (type) {
            case CHAR, SHORT -> new short[bytes / Short.BYTES];
            case INT -> new int[bytes / Integer.BYTES];
            case LONG -> new long[bytes / Long.BYTES];
            case FLOAT, FLOAT_COMPLEX -> new float[bytes / Float.BYTES];
            case DOUBLE, DOUBLE_COMPLEX -> new double[bytes / Double.BYTES];
            default -> new byte[bytes];
        };
    }

    static void apply(Operator op, Predefined type, Object a, Object b, int bytes) {
        switch (type) {
            case BYTE, BOOLEAN -> unsignedBytes(op, (byte[]) a, (byte[]) b, bytes);
            case CHAR -> unsignedShorts(op, (short[]) a, (short[]) b, bytes / Short.BYTES);
            case SHORT -> shorts(op, (short[]) a, (short[]) b, bytes / Short.BYTES);
            case INT -> ints(op, (int[]) a, (int[]) b, bytes / Integer.BYTES);
            case LONG -> longs(op, (long[]) a, (long[]) b, bytes / Long.BYTES);
            case FLOAT -> floats(op, (float[]) a, (float[]) b, bytes / Float.BYTES);
            case DOUBLE -> doubles(op, (double[]) a, (double[]) b, bytes / Double.BYTES);
            case FLOAT_COMPLEX -> complexFloats(op, (float[]) a, (float[]) b, bytes / Float.BYTES);
            case DOUBLE_COMPLEX -> complexDoubles(op, (double[]) a, (double[]) b, bytes / Double.BYTES);
            default -> PairKernel.apply(op == Operator.MAXLOC, type, (byte[]) a, (byte[]) b, bytes);
        }
    }

    private static void unsignedBytes(Operator op, byte[] a, byte[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = (byte) Math.max(a[i] & 0xff, b[i] & 0xff);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = (byte) Math.min(a[i] & 0xff, b[i] & 0xff);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = (byte) (a[i] + b[i]);
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = (byte) (a[i] * b[i]);
            }
            case BAND -> {
                for (int i = 0; i < n; i++) b[i] = (byte) (a[i] & b[i]);
            }
            case BOR -> {
                for (int i = 0; i < n; i++) b[i] = (byte) (a[i] | b[i]);
            }
            case BXOR -> {
                for (int i = 0; i < n; i++) b[i] = (byte) (a[i] ^ b[i]);
            }
            case LAND, LOR, LXOR -> logicalBytes(op, a, b, n);
            default -> throw new AssertionError(op);
        }
    }

    /** The JIT does not vectorise these on bytes, so they work on eight at a time. The arrays are whole words long. */
    private static void logicalBytes(Operator op, byte[] a, byte[] b, int n) {
        long keepBoth = op == Operator.LXOR ? 0 : -1;
        long keepOne = op == Operator.LAND ? 0 : -1;
        for (int i = 0; i < n; i += Long.BYTES) {
            long left = truthOfBytes(ByteArrays.getLong(a, i));
            long right = truthOfBytes(ByteArrays.getLong(b, i));
            ByteArrays.putLong(b, i, (left & right & keepBoth) | ((left ^ right) & keepOne));
        }
    }

    private static long truthOfBytes(long bytes) {
        long lowBits = 0x7f7f7f7f7f7f7f7fL;
        return ((((bytes & lowBits) + lowBits) | bytes) & ~lowBits) >>> 7;
    }

    private static void unsignedShorts(Operator op, short[] a, short[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = (short) Math.max(a[i] & 0xffff, b[i] & 0xffff);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = (short) Math.min(a[i] & 0xffff, b[i] & 0xffff);
            }
            default -> shorts(op, a, b, n);
        }
    }

    private static void shorts(Operator op, short[] a, short[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = (short) Math.max(a[i], b[i]);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = (short) Math.min(a[i], b[i]);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = (short) (a[i] + b[i]);
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = (short) (a[i] * b[i]);
            }
            case LAND -> {
                for (int i = 0; i < n; i++) b[i] = (short) (truth(a[i]) & truth(b[i]));
            }
            case BAND -> {
                for (int i = 0; i < n; i++) b[i] = (short) (a[i] & b[i]);
            }
            case LOR -> {
                for (int i = 0; i < n; i++) b[i] = (short) truth(a[i] | b[i]);
            }
            case BOR -> {
                for (int i = 0; i < n; i++) b[i] = (short) (a[i] | b[i]);
            }
            case LXOR -> {
                for (int i = 0; i < n; i++) b[i] = (short) (truth(a[i]) ^ truth(b[i]));
            }
            case BXOR -> {
                for (int i = 0; i < n; i++) b[i] = (short) (a[i] ^ b[i]);
            }
            default -> throw new AssertionError(op);
        }
    }

    private static void ints(Operator op, int[] a, int[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = Math.max(a[i], b[i]);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = Math.min(a[i], b[i]);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = a[i] + b[i];
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = a[i] * b[i];
            }
            case LAND -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i]) & truth(b[i]);
            }
            case BAND -> {
                for (int i = 0; i < n; i++) b[i] = a[i] & b[i];
            }
            case LOR -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i] | b[i]);
            }
            case BOR -> {
                for (int i = 0; i < n; i++) b[i] = a[i] | b[i];
            }
            case LXOR -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i]) ^ truth(b[i]);
            }
            case BXOR -> {
                for (int i = 0; i < n; i++) b[i] = a[i] ^ b[i];
            }
            default -> throw new AssertionError(op);
        }
    }

    private static void longs(Operator op, long[] a, long[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = Math.max(a[i], b[i]);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = Math.min(a[i], b[i]);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = a[i] + b[i];
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = a[i] * b[i];
            }
            case LAND -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i]) & truth(b[i]);
            }
            case BAND -> {
                for (int i = 0; i < n; i++) b[i] = a[i] & b[i];
            }
            case LOR -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i] | b[i]);
            }
            case BOR -> {
                for (int i = 0; i < n; i++) b[i] = a[i] | b[i];
            }
            case LXOR -> {
                for (int i = 0; i < n; i++) b[i] = truth(a[i]) ^ truth(b[i]);
            }
            case BXOR -> {
                for (int i = 0; i < n; i++) b[i] = a[i] ^ b[i];
            }
            default -> throw new AssertionError(op);
        }
    }

    private static void floats(Operator op, float[] a, float[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = Math.max(a[i], b[i]);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = Math.min(a[i], b[i]);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = a[i] + b[i];
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = a[i] * b[i];
            }
            default -> throw new AssertionError(op);
        }
    }

    private static void doubles(Operator op, double[] a, double[] b, int n) {
        switch (op) {
            case MAX -> {
                for (int i = 0; i < n; i++) b[i] = Math.max(a[i], b[i]);
            }
            case MIN -> {
                for (int i = 0; i < n; i++) b[i] = Math.min(a[i], b[i]);
            }
            case SUM -> {
                for (int i = 0; i < n; i++) b[i] = a[i] + b[i];
            }
            case PROD -> {
                for (int i = 0; i < n; i++) b[i] = a[i] * b[i];
            }
            default -> throw new AssertionError(op);
        }
    }

    private static void complexFloats(Operator op, float[] a, float[] b, int n) {
        if (op == Operator.SUM) {
            floats(op, a, b, n);
            return;
        }
        for (int i = 0; i < n; i += 2) {
            float real = a[i] * b[i] - a[i + 1] * b[i + 1];
            b[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
            b[i] = real;
        }
    }

    private static void complexDoubles(Operator op, double[] a, double[] b, int n) {
        if (op == Operator.SUM) {
            doubles(op, a, b, n);
            return;
        }
        for (int i = 0; i < n; i += 2) {
            double real = a[i] * b[i] - a[i + 1] * b[i + 1];
            b[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
            b[i] = real;
        }
    }

    /** 1 unless the value is 0, without a branch. */
    private static int truth(int value) {
        return (value | -value) >>> 31;
    }

    private static long truth(long value) {
        return (value | -value) >>> 63;
    }
}
