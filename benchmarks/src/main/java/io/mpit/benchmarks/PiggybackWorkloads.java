package io.mpit.benchmarks;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;

import io.mpit.Piggyback;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/**
 * What a piggyback word adds to an 8-byte message, in nanoseconds: to the one-way latency between two ranks, and to a
 * message that a rank sends itself, where no wait can hide it. The hook keeps a Lamport clock. Batches with and without
 * it take turns, and the cost is the median of their differences.
 */
public final class PiggybackWorkloads implements Piggyback {
    private static final int MESSAGES_PER_BATCH = 10_000;
    private static final int WARM_UP_PAIRS = 100;
    private static final int PAIRS = 201;

    private final ByteBuffer data = MPI.newByteBuffer(Long.BYTES);
    private final int rank = COMM_WORLD.getRank();
    private long clock;

    private PiggybackWorkloads() throws MPIException {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        if (COMM_WORLD.getSize() != 2) throw new IllegalArgumentException("this needs 2 ranks");
        PiggybackWorkloads workloads = new PiggybackWorkloads();
        workloads.compare("latency", 1 - workloads.rank);
        if (workloads.rank == 0) workloads.compare("self", 0);
        MPI.Finalize();
    }

    @Override
    public long outgoing(long communicator, int peer, int tag) {
        return ++clock;
    }

    @Override
    public void incoming(long communicator, int sender, int receiver, long sequence, long word) {
        clock = Math.max(clock, word) + 1;
    }

    private void compare(String name, int peer) throws MPIException {
        double[] plain = new double[PAIRS];
        double[] added = new double[PAIRS];
        for (int pair = -WARM_UP_PAIRS; pair < PAIRS; pair++) {
            int slot = Math.max(pair, 0);
            plain[slot] = nanosPerMessage(peer);
            Piggyback.install(this);
            added[slot] = nanosPerMessage(peer) - plain[slot];
            Piggyback.uninstall(this);
        }
        if (rank != 0) return;
        System.out.printf(Locale.ROOT, "plain_%s %.1f%n", name, median(plain));
        System.out.printf(Locale.ROOT, "piggyback_adds_to_%s %.1f%n", name, median(added));
    }

    private double nanosPerMessage(int peer) throws MPIException {
        long start = System.nanoTime();
        for (int messages = 0; messages < MESSAGES_PER_BATCH; messages += peer == rank ? 1 : 2) {
            if (rank == 0) COMM_WORLD.send(data, Long.BYTES, BYTE, peer, 0);
            COMM_WORLD.recv(data, Long.BYTES, BYTE, peer, 0);
            if (rank == 1) COMM_WORLD.send(data, Long.BYTES, BYTE, peer, 0);
        }
        return (double) (System.nanoTime() - start) / MESSAGES_PER_BATCH;
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
