package io.mpit.benchmarks;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;

import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/**
 * What a best-of-several figure hides: the mean time of a job's first messages, before the JIT has finished, and the
 * percentiles of single 8-byte round trips after it has. Its twin is {@code tail.c}.
 */
public final class Tail {
    private static final int FIRST_MESSAGES = 1000;
    private static final int EARLY_MESSAGES = 100_000;
    private static final int SAMPLES = 1_000_000;
    private static final int PASSES = 4;

    private final int rank = COMM_WORLD.getRank();
    private final ByteBuffer data = MPI.newByteBuffer(Long.BYTES);
    private final long[] nanos = new long[SAMPLES];

    private Tail() throws MPIException {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        new Tail().run();
        MPI.Finalize();
    }

    private void run() throws MPIException {
        COMM_WORLD.barrier();
        double first = roundTrips(FIRST_MESSAGES / 2);
        double early = roundTrips(EARLY_MESSAGES / 2);
        for (int pass = 0; pass < PASSES; pass++) roundTrips(SAMPLES);
        Arrays.sort(nanos);
        Figures.print("first_1000_messages", first / FIRST_MESSAGES);
        Figures.print("next_100000_messages", early / EARLY_MESSAGES);
        Figures.print("round_trip_p50", (double) nanos[SAMPLES / 2]);
        Figures.print("round_trip_p99", (double) nanos[SAMPLES - SAMPLES / 100]);
        Figures.print("round_trip_p99.9", (double) nanos[SAMPLES - SAMPLES / 1000]);
    }

    private double roundTrips(int count) throws MPIException {
        long start = System.nanoTime();
        long before = start;
        for (int i = 0; i < count; i++) {
            if (rank == 0) COMM_WORLD.send(data, Long.BYTES, BYTE, 1, 1);
            COMM_WORLD.recv(data, Long.BYTES, BYTE, 1 - rank, 1);
            if (rank == 1) COMM_WORLD.send(data, Long.BYTES, BYTE, 0, 1);
            long now = System.nanoTime();
            nanos[i] = now - before;
            before = now;
        }
        return (double) (before - start);
    }
}
