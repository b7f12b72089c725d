package io.mpit.benchmarks;

import static mpi.MPI.COMM_WORLD;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/**
 * Times calls that all ranks make together, as {@code figures.h} does in C. A figure is the slowest rank's nanoseconds
 * per operation, in the best of several batches.
 */
final class Figures {
    static final int KIB = 1 << 10;
    static final int MIB = 1 << 20;

    private static final int PASSES = 5;

    /** A pass during which the JIT is at work is made up for by another, up to this many in all. */
    private static final int MOST_PASSES = 40;

    private static final double RESTING_JIT_SHARE = 0.03;

    private static final int BATCHES = 2;
    private static final double BATCH_NANOS = 5e6;

    interface Call {
        void make(int bytes) throws MPIException;
    }

    private static final class Figure {
        final String name;
        final Call call;
        final int bytes;
        final int operations;
        int rounds = 1;
        double best = Double.MAX_VALUE;

        Figure(String name, Call call, int bytes, int operations) {
            this.name = name;
            this.call = call;
            this.bytes = bytes;
            this.operations = operations;
        }

        /** A batch that is too short does not count, and makes the next longer. */
        void measure() throws MPIException {
            for (int batches = 0; batches < BATCHES; ) {
                COMM_WORLD.barrier();
                long start = System.nanoTime();
                for (int i = 0; i < rounds; i++) call.make(bytes);
                double[] nanos = {(double) (System.nanoTime() - start)};
                COMM_WORLD.allReduce(nanos, 1, MPI.DOUBLE, MPI.MAX);
                if (nanos[0] < BATCH_NANOS) {
                    rounds *= 2;
                } else {
                    best = Math.min(best, nanos[0] / rounds / operations);
                    batches++;
                }
            }
        }
    }

    private final List<Figure> figures = new ArrayList<>();

    /** Adds a figure for each size, or one with the plain name if there are no sizes. */
    void add(String name, int operationsPerCall, Call call, int... sizes) {
        if (sizes.length == 0) figures.add(new Figure(name, call, 0, operationsPerCall));
        for (int bytes : sizes) figures.add(new Figure(name + "_" + amount(bytes), call, bytes, operationsPerCall));
    }

    /** Measures the figures whose names begin with one of the arguments, or all if there are none. */
    void run(String... wanted) throws MPIException {
        List<String> beginnings = List.of(wanted);
        if (wanted.length > 0) figures.removeIf(figure -> beginnings.stream().noneMatch(figure.name::startsWith));
        for (int pass = 0, counted = 0; pass < MOST_PASSES && counted < PASSES; pass++) {
            if (measureAll() < RESTING_JIT_SHARE) counted++;
        }
        for (Figure figure : figures) print(figure.name, figure.best);
    }

    /** Returns the greatest share of the time that any rank's JIT was compiling. */
    private double measureAll() throws MPIException {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        long compiledMillis = jit.getTotalCompilationTime();
        long start = System.nanoTime();
        for (Figure figure : figures) figure.measure();
        double[] share = {(jit.getTotalCompilationTime() - compiledMillis) * 1e6 / (double) (System.nanoTime() - start)
        };
        COMM_WORLD.allReduce(share, 1, MPI.DOUBLE, MPI.MAX);
        return share[0];
    }

    static void print(String name, double nanos) throws MPIException {
        if (COMM_WORLD.getRank() == 0) System.out.printf(Locale.ROOT, "%s %.1f%n", name, nanos);
    }

    private static String amount(int bytes) {
        if (bytes == 0 || bytes % KIB != 0) return bytes + "B";
        return bytes % MIB == 0 ? bytes / MIB + "MiB" : bytes / KIB + "KiB";
    }
}
