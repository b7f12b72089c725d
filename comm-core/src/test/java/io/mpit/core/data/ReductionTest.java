package io.mpit.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array.
class ReductionTest {
    /** More than one tile of every type, and odd. */
    private static final int COUNT = 9001;

    private static final Map<Reduction, LongBinaryOperator> ON_INTEGERS = Map.of(
            Reduction.MAX, Math::max,
            Reduction.MIN, Math::min,
            Reduction.SUM, Long::sum,
            Reduction.PROD, (a, b) -> a * b,
            Reduction.LAND, (a, b) -> a != 0 && b != 0 ? 1 : 0,
            Reduction.LOR, (a, b) -> a != 0 || b != 0 ? 1 : 0,
            Reduction.LXOR, (a, b) -> (a != 0) != (b != 0) ? 1 : 0,
            Reduction.BAND, (a, b) -> a & b,
            Reduction.BOR, (a, b) -> a | b,
            Reduction.BXOR, (a, b) -> a ^ b);

    private static final Map<Reduction, DoubleBinaryOperator> ON_REALS = Map.of(
            Reduction.MAX,
            Math::max,
            Reduction.MIN,
            Math::min,
            Reduction.SUM,
            Double::sum,
            Reduction.PROD,
            (a, b) -> a * b);

    private final Random random = new Random(5);

    @Test
    void everyIntegerOperationOnEveryIntegerType() {
        for (Datatype type : List.of(Datatype.BYTE, Datatype.CHAR, Datatype.SHORT, Datatype.INT, Datatype.LONG)) {
            ON_INTEGERS.forEach((op, model) -> {
                ByteBuffer in = integers(type);
                ByteBuffer inOut = integers(type);
                ByteBuffer expected = buffer(inOut.capacity());
                for (int i = 0; i < COUNT; i++) {
                    put(expected, type, model.applyAsLong(get(in, type, i), get(inOut, type, i)));
                }
                op.reduceLocal(in, inOut, COUNT, type);
                assertThat(inOut.array()).as("%s of %s", op, type).isEqualTo(expected.array());
            });
        }
    }

    @Test
    void everyRealOperation() {
        ON_REALS.forEach((op, model) -> {
            double[] in = random.doubles(COUNT, -9, 9).toArray();
            double[] inOut = random.doubles(COUNT, -9, 9).toArray();
            float[] floatsIn = new float[COUNT];
            float[] floatsInOut = new float[COUNT];
            double[] expected = new double[COUNT];
            float[] expectedFloats = new float[COUNT];
            for (int i = 0; i < COUNT; i++) {
                floatsIn[i] = (float) in[i];
                floatsInOut[i] = (float) inOut[i];
                expected[i] = model.applyAsDouble(in[i], inOut[i]);
                expectedFloats[i] = (float) model.applyAsDouble(floatsIn[i], floatsInOut[i]);
            }
            op.reduceLocal(in, inOut, COUNT, Datatype.DOUBLE);
            op.reduceLocal(floatsIn, floatsInOut, COUNT, Datatype.FLOAT);
            assertThat(inOut).isEqualTo(expected);
            assertThat(floatsInOut).isEqualTo(expectedFloats);
        });
    }

    /** A few numbers are reduced one by one, and more in tiles. */
    @Test
    void aVectorGivesTheSameBitsWholeAndInShortPieces() {
        for (Datatype type : List.of(Datatype.INT, Datatype.LONG, Datatype.FLOAT, Datatype.DOUBLE)) {
            for (Reduction op : ON_REALS.keySet()) {
                for (MemoryKind kind : MemoryKind.values()) assertPiecesAgree(op, type, kind);
            }
        }
    }

    private void assertPiecesAgree(Reduction op, Datatype type, MemoryKind kind) {
        int bytes = 440;
        Payload left = new Payload().bind(kind.holding(numbers(bytes)).object(), 0, bytes, Datatype.BYTE);
        Payload right = new Payload().bind(kind.holding(numbers(bytes)).object(), 0, bytes, Datatype.BYTE);
        MemoryKind.Memory whole = kind.holding(new byte[bytes]);
        MemoryKind.Memory pieces = kind.holding(new byte[bytes]);
        Reducer reducer = new Reducer();
        reducer.reduce(
                op, type, left, 0, right, 0, new Payload().bind(whole.object(), 0, bytes, Datatype.BYTE), 0, bytes);
        Payload out = new Payload().bind(pieces.object(), 0, bytes, Datatype.BYTE);
        for (int at = 0, length = 8; at < bytes; at += length, length += 8) {
            reducer.reduce(op, type, left, at, right, at, out, at, length);
        }
        assertThat(pieces.toBytes()).as("%s of %s in %s", op, type, kind).isEqualTo(whole.toBytes());
    }

    /** Random bytes that hold no NaN, whose bits an operation may or may not keep. */
    private byte[] numbers(int bytes) {
        ByteBuffer buffer = buffer(bytes);
        while (buffer.hasRemaining()) buffer.putInt(random.nextInt() & ~(1 << 27));
        return buffer.array();
    }

    @Test
    void booleansAndComplexNumbers() {
        boolean[] flags = {true, true, false, false};
        Reduction.LXOR.reduceLocal(new boolean[] {true, false, true, false}, flags, 4, Datatype.BOOLEAN);
        assertThat(flags).containsExactly(false, true, true, false);
        double[] doubles = {3, 4};
        Reduction.PROD.reduceLocal(new double[] {1, 2}, doubles, 1, Datatype.DOUBLE_COMPLEX);
        Reduction.SUM.reduceLocal(new double[] {1, 2}, doubles, 1, Datatype.DOUBLE_COMPLEX);
        assertThat(doubles).containsExactly(-4, 12);
        float[] floats = {3, 4};
        Reduction.PROD.reduceLocal(new float[] {1, 2}, floats, 1, Datatype.FLOAT_COMPLEX);
        assertThat(floats).containsExactly(-5, 10);
    }

    @Test
    void pairsKeepTheLowerIndexOnATie() {
        for (Datatype type : List.of(
                Datatype.INT2, Datatype.SHORT_INT, Datatype.LONG_INT, Datatype.FLOAT_INT, Datatype.DOUBLE_INT)) {
            ByteBuffer in = pairs(type, -3, 1, 7, 1, 5, 1, 5, 9);
            ByteBuffer greatest = pairs(type, 2, 4, 2, 4, 5, 4, 5, 4);
            ByteBuffer least = pairs(type, 2, 4, 2, 4, 5, 4, 5, 4);
            Reduction.MAXLOC.reduceLocal(in, greatest, 4, type);
            Reduction.MINLOC.reduceLocal(in, least, 4, type);
            assertThat(greatest.array())
                    .isEqualTo(pairs(type, 2, 4, 7, 1, 5, 1, 5, 4).array());
            assertThat(least.array())
                    .isEqualTo(pairs(type, -3, 1, 2, 4, 5, 1, 5, 4).array());
        }
    }

    @Test
    void aUsersFunctionSeesWholeExtentsAndGapsAreKept() {
        Datatype everyOther = Datatype.resized(Datatype.INT, 0, 8);
        Reduction subtract = Reduction.of(
                (in, inOut, count, type) -> {
                    assertThat(List.of(in.remaining(), inOut.capacity())).containsOnly(count * 8);
                    for (int i = 0; i < count; i++) inOut.putLong(in.getLong() - inOut.getInt(8 * i));
                },
                false);
        int count = 300_000;
        int[] in = random.ints(2L * count).toArray();
        int[] inOut = random.ints(2L * count).toArray();
        int[] expected = new int[2 * count];
        Arrays.setAll(expected, i -> i % 2 == 0 ? in[i] - inOut[i] : inOut[i]);
        subtract.reduceLocal(in, inOut, count, everyOther);
        assertThat(inOut).isEqualTo(expected);
    }

    @Test
    void anOperationThatDoesNotSuitTheTypeIsRefused() {
        assertThatThrownBy(() -> Reduction.BAND.requireAppliesTo(Datatype.DOUBLE))
                .hasMessage("BAND is not defined for DOUBLE");
        assertThatThrownBy(() -> Reduction.SUM.requireAppliesTo(Datatype.contiguous(1, Datatype.INT)))
                .hasMessageStartingWith("SUM is not defined for a derived type");
    }

    private static ByteBuffer buffer(long bytes) {
        return ByteBuffer.allocate((int) bytes).order(ByteOrder.nativeOrder());
    }

    private ByteBuffer integers(Datatype type) {
        ByteBuffer buffer = buffer(COUNT * type.size());
        for (int i = 0; i < COUNT; i++) {
            put(buffer, type, random.nextInt(3) == 0 ? 0 : random.nextLong() << random.nextInt(40));
        }
        return buffer;
    }

    private static ByteBuffer pairs(Datatype type, int... valuesAndIndices) {
        ByteBuffer buffer = buffer(valuesAndIndices.length / 2 * type.extent());
        for (int i = 0; i < valuesAndIndices.length; i += 2) {
            int value = valuesAndIndices[i];
            if (type == Datatype.FLOAT_INT) {
                buffer.putFloat((float) value);
            } else if (type == Datatype.DOUBLE_INT) {
                buffer.putDouble(value);
            } else if (type == Datatype.SHORT_INT) {
                buffer.putShort((short) value).putShort((short) 0);
            } else {
                put(buffer, type == Datatype.INT2 ? Datatype.INT : Datatype.LONG, value);
            }
            buffer.putInt(valuesAndIndices[i + 1]).position((int) ((i / 2 + 1) * type.extent()));
        }
        return buffer;
    }

    private static long get(ByteBuffer buffer, Datatype type, int index) {
        return switch ((int) type.size()) {
            case 1 -> Byte.toUnsignedLong(buffer.get(index));
            case 2 -> type == Datatype.CHAR ? (long) buffer.getChar(2 * index) : (long) buffer.getShort(2 * index);
            case 4 -> buffer.getInt(4 * index);
            default -> buffer.getLong(8 * index);
        };
    }

    private static void put(ByteBuffer buffer, Datatype type, long value) {
        switch ((int) type.size()) {
            case 1 -> buffer.put((byte) value);
            case 2 -> buffer.putShort((short) value);
            case 4 -> buffer.putInt((int) value);
            default -> buffer.putLong(value);
        }
    }
}
