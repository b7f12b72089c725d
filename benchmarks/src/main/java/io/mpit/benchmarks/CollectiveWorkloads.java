package io.mpit.benchmarks;

import static io.mpit.benchmarks.Figures.KIB;
import static io.mpit.benchmarks.Figures.MIB;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.SUM;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/**
 * Collectives on doubles, on any number of ranks. A size is that of one rank's block or vector. Its twin is {@code
 * collective_workloads.c}.
 */
public final class CollectiveWorkloads {
    private static final int[] SIZES = {8, KIB, 8 * KIB, 64 * KIB, MIB};
    private static final int[] EXTREMES = {8, MIB};
    private static final int[] OTHER_MEMORY_SIZES = {8, 64 * KIB, MIB};

    /** A halo exchange sends one column of a square matrix with this side. */
    private static final int SIDE = 1000;

    private final int rank = COMM_WORLD.getRank();
    private final int size = COMM_WORLD.getSize();
    private final Figures figures = new Figures();
    private final int[] counts = new int[size];
    private final int[] starts = new int[size];
    private final Datatype column = Datatype.createVector(SIDE, 1, SIDE, DOUBLE);

    private CollectiveWorkloads() throws MPIException {
        column.commit();
        int bytes = Math.max(size * MIB, SIDE * SIDE * Double.BYTES);
        double[] ones = new double[bytes / Double.BYTES];
        Arrays.fill(ones, 1);
        ByteBuffer out = holding(ones, MPI.newByteBuffer(bytes));
        ByteBuffer in = MPI.newByteBuffer(bytes);

        figures.add("barrier", 1, _ -> COMM_WORLD.barrier());
        addCommon("", out, in, SIZES);
        addCommon(
                "direct_",
                holding(ones, ByteBuffer.allocateDirect(bytes)),
                ByteBuffer.allocateDirect(bytes),
                OTHER_MEMORY_SIZES);
        addCommon("array_", ones, new double[ones.length], OTHER_MEMORY_SIZES);
        figures.add("each_root_bcast", size, n -> bcastFromEach(in, n / 8), EXTREMES);
        figures.add("reduce", 1, n -> COMM_WORLD.reduce(out, in, n / 8, DOUBLE, SUM, 0), EXTREMES);
        figures.add("gather", 1, n -> COMM_WORLD.gather(out, n / 8, DOUBLE, in, n / 8, DOUBLE, 0), EXTREMES);
        figures.add("scatter", 1, n -> COMM_WORLD.scatter(out, n / 8, DOUBLE, in, n / 8, DOUBLE, 0), EXTREMES);
        figures.add("alltoallv", 1, n -> allToAllv(out, in, n / 8), EXTREMES);
        figures.add("reduce_scatter", 1, n -> COMM_WORLD.reduceScatterBlock(out, in, n / 8, DOUBLE, SUM), EXTREMES);
        figures.add("scan", 1, n -> COMM_WORLD.scan(out, in, n / 8, DOUBLE, SUM), EXTREMES);
        figures.add(
                "iallreduce",
                1,
                n -> COMM_WORLD.iAllReduce(out, in, n / 8, DOUBLE, SUM).waitFor(),
                EXTREMES);
    }

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        new CollectiveWorkloads().figures.run(args);
        MPI.Finalize();
    }

    private static ByteBuffer holding(double[] values, ByteBuffer buffer) {
        buffer.order(ByteOrder.nativeOrder()).asDoubleBuffer().put(values);
        return buffer;
    }

    private void addCommon(String memory, Object out, Object in, int[] sizes) {
        figures.add(memory + "bcast", 1, n -> COMM_WORLD.bcast(rank == 0 ? out : in, n / 8, DOUBLE, 0), sizes);
        figures.add(memory + "allreduce", 1, n -> COMM_WORLD.allReduce(out, in, n / 8, DOUBLE, SUM), sizes);
        figures.add(memory + "allgather", 1, n -> COMM_WORLD.allGather(out, n / 8, DOUBLE, in, n / 8, DOUBLE), sizes);
        figures.add(memory + "alltoall", 1, n -> COMM_WORLD.allToAll(out, n / 8, DOUBLE, in, n / 8, DOUBLE), sizes);
        figures.add(memory + "column", 1, _ -> shiftColumn(out, in));
    }

    /** From one root, calls overlap and the figure is a rate. When the root moves on, it is a latency. */
    private void bcastFromEach(Object data, int count) throws MPIException {
        for (int root = 0; root < size; root++) COMM_WORLD.bcast(data, count, DOUBLE, root);
    }

    private void allToAllv(Object out, Object in, int count) throws MPIException {
        for (int peer = 0; peer < size; peer++) {
            counts[peer] = count;
            starts[peer] = peer * count;
        }
        COMM_WORLD.allToAllv(out, counts, starts, DOUBLE, in, counts, starts, DOUBLE);
    }

    private void shiftColumn(Object out, Object in) throws MPIException {
        COMM_WORLD.sendRecv(out, 1, column, (rank + 1) % size, 0, in, 1, column, (rank + size - 1) % size, 0);
    }
}
