package io.mpit.benchmarks;

import static io.mpit.benchmarks.Figures.KIB;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.MPI;
import mpi.MPIException;

/** Four threads on each of two ranks, each pair playing ping-pong under its own tag. Its twin is {@code threads.c}. */
public final class Threads {
    private static final int THREADS = 4;
    private static final int ROUNDS = 2000;
    private static final int LARGEST = 64 * KIB;

    private Threads() {}

    public static void main(String[] args) throws MPIException {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        List<ByteBuffer> buffers = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) buffers.add(MPI.newByteBuffer(LARGEST));
        try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            Figures figures = new Figures();
            figures.add("threads", 2 * THREADS * ROUNDS, n -> playAll(pool, buffers, n), 8, LARGEST);
            figures.run(args);
        }
        MPI.Finalize();
    }

    private static void playAll(ExecutorService pool, List<ByteBuffer> buffers, int bytes) {
        List<Callable<Integer>> games = new ArrayList<>();
        for (ByteBuffer buffer : buffers) {
            int tag = games.size();
            games.add(() -> play(buffer, bytes, tag));
        }
        try {
            for (Future<Integer> game : pool.invokeAll(games)) game.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int play(ByteBuffer buffer, int bytes, int tag) throws MPIException {
        int rank = COMM_WORLD.getRank();
        for (int i = 0; i < ROUNDS; i++) {
            if (rank == 0) COMM_WORLD.send(buffer, bytes, BYTE, 1, tag);
            COMM_WORLD.recv(buffer, bytes, BYTE, 1 - rank, tag);
            if (rank == 1) COMM_WORLD.send(buffer, bytes, BYTE, 0, tag);
        }
        return ROUNDS;
    }
}
