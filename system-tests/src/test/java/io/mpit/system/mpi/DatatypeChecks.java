package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.Struct;

/** Datatypes and their units, packing, and structs. */
final class DatatypeChecks extends Checks {
    private static List<Integer> measures(Datatype type) throws MPIException {
        return List.of(type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent());
    }

    /** Which elements of 0, 1, 2... some items of a type pick out. */
    private int[] picks(Datatype type, int count) throws MPIException {
        type.commit();
        int[] picked = new int[32];
        Status status = world.sendRecv(ints(32, i -> i), count, type, next, 0, picked, 32, MPI.INT, previous, 0);
        assertThat(status.getCount(type)).isEqualTo(count);
        return Arrays.copyOf(picked, status.getCount(MPI.INT));
    }

    @Check
    void predefinedTypesMeasureInBaseElements() throws MPIException {
        for (Datatype type : List.of(
                MPI.BYTE, MPI.PACKED, MPI.BOOLEAN, MPI.CHAR, MPI.SHORT, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE)) {
            assertThat(measures(type)).containsExactly(1, 0, 1, 0, 1);
        }
        assertThat(measures(MPI.FLOAT_COMPLEX)).containsExactly(2, 0, 2, 0, 2);
        assertThat(measures(MPI.DOUBLE_COMPLEX)).containsExactly(2, 0, 2, 0, 2);
        assertThat(measures(MPI.INT2)).containsExactly(8, 0, 8, 0, 8);
        assertThat(measures(MPI.FLOAT_INT)).containsExactly(8, 0, 8, 0, 8);
        assertThat(measures(MPI.SHORT_INT)).containsExactly(6, 0, 8, 0, 8);
        assertThat(measures(MPI.LONG_INT)).containsExactly(12, 0, 16, 0, 12);
        assertThat(measures(MPI.DOUBLE_INT)).containsExactly(12, 0, 16, 0, 12);
        assertThat(List.of(MPI.INT.getName(), MPI.BYTE.getName())).containsExactly("MPI_INT32_T", "MPI_UINT8_T");
    }

    @Check
    void constructorsUseTheirOwnUnits() throws MPIException {
        int[] lengths = {2, 1};
        assertThat(picks(Datatype.createContiguous(3, MPI.INT), 1)).containsExactly(0, 1, 2);
        assertThat(picks(Datatype.createVector(2, 2, 3, MPI.INT), 2)).containsExactly(0, 1, 3, 4, 5, 6, 8, 9);
        assertThat(picks(Datatype.createHVector(2, 1, 12, MPI.INT), 1)).containsExactly(0, 3);
        assertThat(picks(Datatype.createIndexed(lengths, new int[] {4, 1}, MPI.INT), 1))
                .containsExactly(4, 5, 1);
        assertThat(picks(Datatype.createHIndexed(lengths, new int[] {4, 20}, MPI.INT), 1))
                .containsExactly(1, 2, 5);
        Datatype spaced = Datatype.createResized(MPI.INT, -4, 12);
        assertThat(picks(spaced, 3)).containsExactly(0, 3, 6);
        assertThat(picks(Datatype.createVector(2, 1, 2, spaced), 1)).containsExactly(0, 6);
        Datatype struct = Datatype.createStruct(lengths, new int[] {4, 28}, new Datatype[] {spaced, MPI.INT});
        assertThat(picks(struct, 1)).containsExactly(1, 4, 7);

        assertThat(measures(spaced)).containsExactly(1, -1, 3, 0, 1);
        assertThat(measures(Datatype.createIndexed(lengths, new int[] {4, 1}, MPI.DOUBLE)))
                .containsExactly(3, 1, 5, 1, 5);
        assertThat(measures(Datatype.createStruct(lengths, new int[] {0, 8}, new Datatype[] {MPI.INT, MPI.BYTE})))
                .containsExactly(9, 0, 12, 0, 9);
        assertThat(Datatype.createContiguous(1 << 30, MPI.INT2).getSize()).isEqualTo(MPI.UNDEFINED);
        fails(MPI.ERR_COUNT, () -> Datatype.createContiguous(-1, MPI.INT));
    }

    @Check
    void aTypeIsCommittedCopiedAndFreed() throws MPIException {
        Datatype type = Datatype.createVector(2, 1, 2, MPI.INT);
        Datatype early = type.dup();
        Datatype nested = Datatype.createContiguous(1, type);
        type.commit();
        type.setName("column");
        Datatype late = type.clone();
        assertThat(List.of(type.getName(), late.getName())).containsExactly("column", "");
        type.free();
        type.free();

        assertThat(List.of(type.isNull(), late.isNull(), MPI.DATATYPE_NULL.isNull()))
                .containsExactly(true, false, true);
        assertThat(world.pack(new int[3], 1, late, new byte[8], 0)).isEqualTo(8);
        assertThat(picks(nested, 1)).containsExactly(0, 2);
        assertThat(fails(MPI.ERR_TYPE, () -> world.send(new int[3], 1, early, next, 0)))
                .contains("not committed");
        fails(MPI.ERR_TYPE, () -> world.send(new int[3], 1, type, next, 0));
        fails(MPI.ERR_TYPE, type::getExtent);
        fails(MPI.ERR_TYPE, () -> Datatype.createContiguous(1, MPI.DATATYPE_NULL));
        fails(MPI.ERR_TYPE, MPI.INT::free);
        assertThatThrownBy(type::clone).isInstanceOf(RuntimeException.class).hasCauseInstanceOf(MPIException.class);
    }

    @Check
    void aStatusCountsItemsAndElements() throws MPIException {
        Datatype pairs = Datatype.createContiguous(4, MPI.DOUBLE_INT);
        pairs.commit();
        Status status = world.sendRecv(new byte[56], 56, MPI.BYTE, next, 0, new byte[128], 2, pairs, previous, 0);
        assertThat(status.getCount(pairs)).isEqualTo(MPI.UNDEFINED);
        assertThat(status.getElements(pairs)).isEqualTo(9);
        assertThat(status.getElementsX(MPI.INT)).isEqualTo(new Count(14));

        status.setElements(MPI.BYTE, 33);
        assertThat(status.getElements(pairs)).isEqualTo(MPI.UNDEFINED);
        status.setElements(pairs, 16);
        assertThat(status.getCount(pairs)).isEqualTo(2);
        status.setElementsX(MPI.INT, new Count(1L << 40));
        assertThat(status.getElementsX(MPI.INT).getCount()).isEqualTo(1L << 40);
        assertThat(List.of(status.getCount(MPI.INT), status.getElements(MPI.INT)))
                .containsOnly(MPI.UNDEFINED);
        fails(MPI.ERR_COUNT, () -> status.setElements(MPI.INT, -1));
    }

    @Check
    void packedDataIsNativeBytesWithNoGaps() throws MPIException {
        Datatype column = Datatype.createVector(2, 1, 2, MPI.INT);
        byte[] packed = new byte[world.packSize(1, column) + world.packSize(1, MPI.DOUBLE)];
        column.commit();
        assertThat(world.pack(new int[] {1, 2, 3}, 1, column, packed, 0)).isEqualTo(8);
        assertThat(world.pack(new double[] {4.5}, 1, MPI.DOUBLE, packed, 8)).isEqualTo(16);
        ByteBuffer expected = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());
        assertThat(packed).isEqualTo(expected.putInt(1).putInt(3).putDouble(4.5).array());

        world.sendRecvReplace(packed, 16, MPI.PACKED, next, 0, previous, 0);
        int[] spread = {9, 9, 9};
        assertThat(world.unpack(packed, 0, spread, 1, column)).isEqualTo(8);
        assertThat(spread).containsExactly(1, 9, 3);
        fails(MPI.ERR_TRUNCATE, () -> world.pack(spread, 3, MPI.INT, packed, 8));
        fails(MPI.ERR_TRUNCATE, () -> world.unpack(packed, 8, spread, 3, MPI.INT));
        fails(MPI.ERR_ARG, () -> world.unpack(packed, -1, spread, 1, MPI.INT));
        fails(MPI.ERR_COUNT, () -> world.packSize(1 << 30, MPI.INT));
    }

    /** A field of every kind, alone and as an array. */
    private static final class Mixed extends Struct {
        final int[] one = {addByte(), addChar(), addShort(), addInt(), addLong(), addFloat(), addDouble()};
        final int[] two = {addByte(2), addChar(2), addShort(2), addInt(2), addLong(2), addFloat(2), addDouble(2)};
        final int pair = setOffset(96).addStruct(MPI.int2);
        final int pairs = addStruct(MPI.doubleInt, 2);
        final int flag = addData(MPI.BOOLEAN);
        final int complex = addData(MPI.FLOAT_COMPLEX, 2);

        Mixed() throws MPIException {}

        @Override
        protected Mixed.View newData() {
            return new View();
        }

        final class View extends Struct.Data {
            void fill(int n) throws MPIException {
                putByte(one[0], (byte) n);
                putChar(one[1], (char) n);
                putShort(one[2], (short) n);
                putInt(one[3], n);
                putLong(one[4], n);
                putFloat(one[5], n);
                putDouble(one[6], n);
                putByte(two[0], 1, (byte) n);
                putChar(two[1], 1, (char) n);
                putShort(two[2], 1, (short) n);
                putInt(two[3], 1, n);
                putLong(two[4], 1, n);
                putFloat(two[5], 1, n);
                putDouble(two[6], 1, n);
                mpi.Int2.Data nested = getData(MPI.int2, pair);
                nested.putIndex(n);
                mpi.DoubleInt.Data second = getData(MPI.doubleInt, pairs, 1);
                second.putValue(n);
                getBuffer(MPI.BOOLEAN, flag).put(0, (byte) n);
                getBuffer(MPI.FLOAT_COMPLEX, complex, 1).putFloat(4, n);
            }

            double[] read() {
                ByteBuffer raw = getBuffer();
                return new double[] {
                    getByte(one[0]),
                    getChar(one[1]),
                    getShort(one[2]),
                    getInt(one[3]),
                    (double) getLong(one[4]),
                    getFloat(one[5]),
                    getDouble(one[6]),
                    getByte(two[0], 1),
                    getChar(two[1], 1),
                    getShort(two[2], 1),
                    getInt(two[3], 1),
                    (double) getLong(two[4], 1),
                    getFloat(two[5], 1),
                    getDouble(two[6], 1),
                    raw.getDouble(79),
                    raw.getInt(100),
                    raw.getDouble(120),
                    raw.get(136),
                    raw.getFloat(149)
                };
            }

            long misread() {
                return getLong(one[6]);
            }
        }
    }

    @Check
    void aStructIsPackedInsideAndPaddedAtTheEnd() throws MPIException {
        Mixed struct = new Mixed();
        assertThat(struct.one).containsExactly(0, 1, 3, 5, 9, 17, 21);
        assertThat(struct.two).containsExactly(29, 31, 35, 39, 47, 63, 71);
        assertThat(List.of(struct.pair, struct.pairs, struct.flag, struct.complex))
                .containsExactly(96, 104, 136, 137);
        assertThatThrownBy(() -> struct.setOffset(152)).isInstanceOf(IllegalArgumentException.class);
        struct.setOffset(400);
        assertThat(struct.getExtent()).isEqualTo(160);
        assertThatThrownBy(struct::addInt).isInstanceOf(AssertionError.class);

        ByteBuffer out = MPI.newByteBuffer(2 * struct.getExtent());
        byte[] in = new byte[2 * struct.getExtent()];
        struct.<Mixed.View>getData(out).fill(rank + 1);
        struct.<Mixed.View>getData(out, 1).fill(rank + 11);
        world.sendRecv(out, 2, struct.getType(), next, 0, in, 2, struct.getType(), previous, 0);
        assertThat(struct.<Mixed.View>getData(in).read()).containsOnly(previous + 1);
        assertThat(struct.<Mixed.View>getData(in, 1).read()).containsOnly(previous + 11);
        assertThat(struct.<Mixed.View>getData(out).getBuffer()).isSameAs(out);
        assertThatThrownBy(struct.<Mixed.View>getData(out)::misread).isInstanceOf(AssertionError.class);
    }
}
