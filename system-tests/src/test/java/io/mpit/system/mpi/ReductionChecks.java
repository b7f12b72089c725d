package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.FloatComplex;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;
import mpi.UserFunction;

/** Predefined and users' operations, on two ranks or more. */
final class ReductionChecks extends Checks {
    /** Appends digits, so the result spells the order of the operands. */
    private static int append(int left, int right) {
        return Integer.parseInt(left + "" + right);
    }

    @Check
    void eachOperationIsTheOneItNames() throws MPIException {
        Map<Op, LongBinaryOperator> models = Map.of(
                MPI.MAX, Math::max,
                MPI.MIN, Math::min,
                MPI.SUM, Long::sum,
                MPI.PROD, (a, b) -> a * b,
                MPI.BAND, (a, b) -> a & b,
                MPI.BOR, (a, b) -> a | b,
                MPI.BXOR, (a, b) -> a ^ b,
                MPI.LAND, (a, b) -> a != 0 && b != 0 ? 1 : 0,
                MPI.LOR, (a, b) -> a != 0 || b != 0 ? 1 : 0,
                MPI.LXOR, (a, b) -> (a != 0) != (b != 0) ? 1 : 0);
        for (var model : models.entrySet()) {
            long[] in = {0, 0, 6, 6};
            long[] inOut = {0, 3, 0, 3};
            long[] expected = LongStream.range(0, 4)
                    .map(i -> model.getValue().applyAsLong(in[(int) i], inOut[(int) i]))
                    .toArray();
            Comm.reduceLocal(in, inOut, 4, MPI.LONG, model.getKey());
            assertThat(inOut).isEqualTo(expected);
            assertThat(model.getKey().isCommutative()).isTrue();
        }
    }

    @Check
    void bytesAreUnsigned() throws MPIException {
        byte[] largest = {(byte) (rank == 1 ? -1 : 5)};
        world.allReduce(largest, 1, MPI.BYTE, MPI.MAX);
        assertThat(largest).containsExactly(-1);
    }

    @Check
    void pairsLocateTheExtreme() throws MPIException {
        int value = rank == 0 ? 1 : 7;
        ByteBuffer buffer = MPI.newByteBuffer(32);

        Int2.Data ints = MPI.int2.getData(buffer, 1);
        ints.putValue(value);
        ints.putIndex(rank);
        world.allReduce(buffer, 2, MPI.INT2, MPI.MAXLOC);
        assertThat(List.of(ints.getValue(), ints.getIndex())).containsExactly(7, 1);

        ShortInt.Data shorts = MPI.shortInt.getData(buffer, 1);
        shorts.putValue((short) value);
        shorts.putIndex(rank + 10);
        world.allReduce(buffer, 2, MPI.SHORT_INT, MPI.MINLOC);
        assertThat(List.of((int) shorts.getValue(), shorts.getIndex())).containsExactly(1, 10);

        FloatInt.Data floats = MPI.floatInt.getData(buffer, 1);
        floats.putValue(value);
        floats.putIndex(rank);
        world.allReduce(buffer, 2, MPI.FLOAT_INT, MPI.MAXLOC);
        assertThat(List.of((int) floats.getValue(), floats.getIndex())).containsExactly(7, 1);

        LongInt.Data longs = MPI.longInt.getData(buffer, 1);
        longs.putValue(-value);
        longs.putIndex(rank);
        world.allReduce(buffer, 2, MPI.LONG_INT, MPI.MINLOC);
        assertThat(List.of((int) longs.getValue(), longs.getIndex())).containsExactly(-7, 1);

        byte[] array = new byte[32];
        DoubleInt.Data doubles = MPI.doubleInt.getData(array, 1);
        doubles.putValue(value);
        doubles.putIndex(rank);
        world.allReduce(array, 2, MPI.DOUBLE_INT, MPI.MAXLOC);
        assertThat(List.of((int) doubles.getValue(), doubles.getIndex())).containsExactly(7, 1);
    }

    @Check
    void complexNumbersAddAndMultiply() throws MPIException {
        double[] product = rank < 2 ? new double[] {1, 2} : new double[] {1, 0};
        world.allReduce(product, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
        assertThat(DoubleComplex.get(product).getReal()).isEqualTo(-3);
        assertThat(DoubleComplex.get(product).getImag()).isEqualTo(4);

        FloatComplex second = FloatComplex.get(MPI.newFloatBuffer(4), 1);
        second.putReal(1);
        second.putImag(2);
        world.allReduce(second.getBuffer(), 1, MPI.FLOAT_COMPLEX, MPI.SUM);
        assertThat(List.of((int) second.getReal(), (int) second.getImag())).containsExactly(size, 2 * size);
    }

    @Check
    void aFunctionOnArraysGetsItsOperandsInRankOrder() throws MPIException {
        Datatype two = Datatype.createContiguous(2, MPI.INT);
        two.commit();
        Op op = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object inVec, Object inOutVec, int count, Datatype type) throws MPIException {
                        int[] inOut = (int[]) inOutVec;
                        assertThat(inOut).hasSize(count * type.getExtent());
                        for (int i = 0; i < inOut.length; i++) inOut[i] = append(((int[]) inVec)[i], inOut[i]);
                    }
                },
                false);
        int inOrder = Integer.parseInt("123456789".substring(0, size));
        for (Datatype type : List.of(MPI.INT, two, MPI.INT)) {
            int[] digits = ints(4, _ -> rank + 1);
            world.allReduce(digits, 4 / type.getExtent(), type, op);
            assertThat(digits).containsOnly(inOrder);
        }
        assertThat(List.of(op.isCommutative(), op.isNull())).containsExactly(false, false);
        op.free();
        op.free();
        assertThat(op.isNull()).isTrue();
        fails(MPI.ERR_OP, () -> world.allReduce(new int[1], 1, MPI.INT, op));
    }

    @Check
    void aFunctionOnBuffersGetsNativeOrderAndTheCallersType() throws MPIException {
        Datatype type = MPI.doubleInt.getType();
        Op op = new Op(
                new UserFunction() {
                    @Override
                    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype given) throws MPIException {
                        assertThat(given).isSameAs(type);
                        assertThat(List.of(in, inOut))
                                .allMatch(b -> b.isDirect() && b.order().equals(ByteOrder.nativeOrder()))
                                .allMatch(b -> b.position() == 0 && b.capacity() == 16 * count);
                        for (int i = 0; i < count; i++) {
                            DoubleInt.Data left = MPI.doubleInt.getData(in, i);
                            DoubleInt.Data right = MPI.doubleInt.getData(inOut, i);
                            right.putIndex(left.getIndex() + right.getIndex());
                        }
                    }
                },
                true);
        byte[] pairs = new byte[3 * 16];
        DoubleInt.Data last = MPI.doubleInt.getData(pairs, 2);
        last.putIndex(2);
        world.iAllReduce(pairs, 3, type, op).waitFor();
        assertThat(last.getIndex()).isEqualTo(2 * size);
    }

    @Check
    void booleansReachOnlyTheFunctionOnArrays() throws MPIException {
        Op implies = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object inVec, Object inOutVec, int count, Datatype type) {
                        for (int i = 0; i < count; i++) ((boolean[]) inOutVec)[i] |= !((boolean[]) inVec)[i];
                    }

                    @Override
                    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
                        throw new AssertionError();
                    }
                },
                false);
        boolean[] inOut = {false, false, true};
        Comm.reduceLocal(new boolean[] {true, false, true}, inOut, 3, MPI.BOOLEAN, implies);
        assertThat(inOut).containsExactly(false, true, true);
    }

    @Check
    void whatAFunctionThrowsReachesTheCaller() {
        MPIException own = new MPIException("mine");
        Op throwing = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object inVec, Object inOutVec, int count, Datatype type) throws MPIException {
                        throw own;
                    }
                },
                true);
        Op empty = new Op(new UserFunction() {}, true);
        assertThatThrownBy(() -> Comm.reduceLocal(new int[1], new int[1], 1, MPI.INT, throwing))
                .isSameAs(own);
        assertThatThrownBy(() -> Comm.reduceLocal(new int[1], new int[1], 1, MPI.INT, empty))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Check
    void anOperationMustSuitItsType() throws MPIException {
        Datatype derived = Datatype.createContiguous(1, MPI.INT);
        derived.commit();
        long[] data = new long[2];
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, derived, MPI.SUM));
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, MPI.DOUBLE, MPI.BAND));
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, MPI.INT, MPI.MINLOC));
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, MPI.DOUBLE_COMPLEX, MPI.MAX));
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, MPI.INT, MPI.REPLACE));
        fails(MPI.ERR_OP, () -> world.allReduce(data, 1, MPI.INT, MPI.NO_OP));
        fails(MPI.ERR_OP, MPI.SUM::free);
    }
}
