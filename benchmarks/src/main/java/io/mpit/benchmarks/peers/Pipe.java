package io.mpit.benchmarks.peers;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/** Carries 8-byte words both ways between two ranks. mpit only starts them, and carries none of the timed traffic. */
abstract class Pipe {
    private static final int REPEATS = 14;
    private static final int LATENCY_ROUNDS = 100_000;
    private static final int STREAM_ROUNDS = 5000;
    private static final int WINDOW = 64;
    private static final int LONGEST_PATH = 4096;

    final int rank = MPI.COMM_WORLD.getRank();

    Pipe() throws MPIException {}

    abstract void send(long word);

    abstract long receive();

    /** A new directory in shared memory, the same on both ranks. */
    final Path sharedDirectory() throws IOException, MPIException {
        if (rank == 0) {
            Path made = Files.createTempDirectory(Path.of("/dev/shm"), "pipe");
            byte[] name = made.toString().getBytes(StandardCharsets.UTF_8);
            MPI.COMM_WORLD.send(name, name.length, MPI.BYTE, 1, 0);
            return made;
        }
        byte[] name = new byte[LONGEST_PATH];
        int length = MPI.COMM_WORLD.recv(name, name.length, MPI.BYTE, 0, 0).getCount(MPI.BYTE);
        return Path.of(new String(name, 0, length, StandardCharsets.UTF_8));
    }

    /** Prints the two 8-byte figures of {@link io.mpit.benchmarks.Workloads}. */
    final void measure() throws MPIException {
        double latency = Double.MAX_VALUE;
        double stream = Double.MAX_VALUE;
        MPI.COMM_WORLD.barrier();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            long start = System.nanoTime();
            pingPong();
            long middle = System.nanoTime();
            stream();
            stream = Math.min(stream, (System.nanoTime() - middle) / (double) (STREAM_ROUNDS * WINDOW));
            latency = Math.min(latency, (middle - start) / (2.0 * LATENCY_ROUNDS));
        }
        MPI.COMM_WORLD.barrier();
        if (rank == 0) System.out.printf(Locale.ROOT, "latency_8B %.1f%nstream_8B %.1f%n", latency, stream);
    }

    private void pingPong() {
        for (int i = 0; i < LATENCY_ROUNDS; i++) {
            if (rank == 0) send(i);
            expect(i);
            if (rank == 1) send(i);
        }
    }

    private void stream() {
        for (int i = 0; i < STREAM_ROUNDS; i++) {
            for (int place = 0; place < WINDOW; place++) {
                if (rank == 0) send(place);
                else expect(place);
            }
            if (rank == 1) send(i);
            else expect(i);
        }
    }

    private void expect(long word) {
        if (receive() != word) throw new IllegalStateException("a word was lost or changed");
    }
}
