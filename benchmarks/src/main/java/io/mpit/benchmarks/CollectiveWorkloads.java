package io.mpit.benchmarks;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.SUM;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/**
 * The work of {@code collective_workloads.c} through the {@code mpi} package, on any number of ranks. It prints one "name
 * value" line per figure: the slowest rank's nanoseconds per call, in the best of several batches. A size is that of one
 * rank's block or vector. Arguments, if any, are the beginnings of the names to measure.
 */
public final class CollectiveWorkloads {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;

    /** The earlier passes warm the JIT up. */
    private static final int PASSES = 5;

    private static final int BATCHES = 2;
    private static final double BATCH_NANOS = 10e6;

    /** A halo exchange sends one column of a square matrix of doubles with this side. */
    private static final int SIDE = 1000;

    private interface Call {
        void make(int bytes) throws MPIException;
    }

    private static final class Figure {
        final String name;
        final Call call;
        final int bytes;
        int rounds = 1;
        double best = Double.MAX_VALUE;

        Figure(String name, Call call, int bytes) {
            this.name = name;
            this.call = call;
            this.bytes = bytes;
        }

        /** A batch that is too short does not count, and makes the next longer. */
        void measure() throws MPIException {
            for (int batches = 0; batches < BATCHES; ) {
                COMM_WORLD.barrier();
                long start = System.nanoTime();
                for (int i = 0; i < rounds; i++) call.make(bytes);
                double[] nanos = {System.nanoTime() - start};
                COMM_WORLD.allReduce(nanos, 1, DOUBLE, MPI.MAX);
                if (nanos[0] < BATCH_NANOS) {
                    rounds *= 2;
                } else {
                    best = Math.min(best, nanos[0] / rounds);
                    batches++;
                }
            }
        }
    }

    private final List<Figure> figures = new ArrayList<>();
    private final int rank = COMM_WORLD.getRank();
    private final int size = COMM_WORLD.getSize();

    private CollectiveWorkloads() throws MPIException {
        ByteBuffer out = MPI.newByteBuffer(Math.max(size * MIB, SIDE * SIDE * Double.BYTES));
        ByteBuffer in = MPI.newByteBuffer(out.capacity());
        double[] outArray = new double[SIDE * SIDE];
        double[] inArray = new double[SIDE * SIDE];
        Arrays.fill(outArray, 1);
        while (out.hasRemaining()) out.putDouble(1);
        Datatype column = Datatype.createVector(SIDE, 1, SIDE, DOUBLE);
        column.commit();

        figures.add(new Figure("barrier", _ -> COMM_WORLD.barrier(), 0));
        add("bcast", n -> COMM_WORLD.bcast(rank == 0 ? out : in, n, BYTE, 0), 8, KIB, 64 * KIB, MIB);
        add("allreduce", n -> COMM_WORLD.allReduce(out, in, n / 8, DOUBLE, SUM), 8, KIB, 8 * KIB, 64 * KIB, MIB);
        add("allgather", n -> COMM_WORLD.allGather(out, n, BYTE, in, n, BYTE), 8, KIB, 64 * KIB, MIB);
        add("alltoall", n -> COMM_WORLD.allToAll(out, n, BYTE, in, n, BYTE), 8, KIB, 64 * KIB, MIB);
        add("reduce", n -> COMM_WORLD.reduce(out, in, n / 8, DOUBLE, SUM, 0), 8, MIB);
        add("gather", n -> COMM_WORLD.gather(out, n, BYTE, in, n, BYTE, 0), 8, MIB);
        add("scatter", n -> COMM_WORLD.scatter(out, n, BYTE, in, n, BYTE, 0), 8, MIB);
        add("reduce_scatter", n -> COMM_WORLD.reduceScatterBlock(out, in, n / 8, DOUBLE, SUM), 8, MIB);
        add("scan", n -> COMM_WORLD.scan(out, in, n / 8, DOUBLE, SUM), 8, MIB);
        add("iallreduce", n -> COMM_WORLD.iAllReduce(out, in, n / 8, DOUBLE, SUM).waitFor(), 8, MIB);
        add("array_bcast", n -> COMM_WORLD.bcast(rank == 0 ? outArray : inArray, n / 8, DOUBLE, 0), MIB);
        add("array_allreduce", n -> COMM_WORLD.allReduce(outArray, inArray, n / 8, DOUBLE, SUM), 8, MIB);
        figures.add(new Figure("column", _ -> shift(out, in, column), 0));
        figures.add(new Figure("array_column", _ -> shift(outArray, inArray, column), 0));
    }

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        new CollectiveWorkloads().run(List.of(args));
        MPI.Finalize();
    }

    private void run(List<String> wanted) throws MPIException {
        if (!wanted.isEmpty()) figures.removeIf(figure -> wanted.stream().noneMatch(figure.name::startsWith));
        for (int pass = 0; pass < PASSES; pass++) {
            for (Figure figure : figures) figure.measure();
        }
        if (rank != 0) return;
        for (Figure figure : figures) System.out.printf(Locale.ROOT, "%s_np%d %.1f%n", figure.name, size, figure.best);
    }

    private void add(String name, Call call, int... sizes) {
        for (int bytes : sizes) {
            String amount = bytes >= MIB ? bytes / MIB + "MiB" : bytes >= KIB ? bytes / KIB + "KiB" : bytes + "B";
            figures.add(new Figure(name + "_" + amount, call, bytes));
        }
    }

    private void shift(Object from, Object to, Datatype column) throws MPIException {
        COMM_WORLD.sendRecv(from, 1, column, (rank + 1) % size, 0, to, 1, column, (rank + size - 1) % size, 0);
    }
}
