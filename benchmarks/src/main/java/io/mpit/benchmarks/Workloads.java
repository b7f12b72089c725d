package io.mpit.benchmarks;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * The work of workloads.c through the {@code mpi} package, on 2 ranks. Prints one "name value" line per
 * figure: nanoseconds per operation, the best of {@code REPEATS} rounds.
 */
public final class Workloads {
    static final int REPEATS = 7;
    static final int WINDOW = 64;
    static final int DEPTH = 4096;
    static final int MAX_BYTES = 4 << 20;
    static final int COLD_BYTES = 8 << 20;
    static int rank;
    static int divisor;
    static boolean warm;
    static ByteBuffer out = ByteBuffer.allocate(0);
    static ByteBuffer in = out;
    static ByteBuffer other = out;
    /** Time that the running workload spent on work that is not to be counted. */
    static long untimedNanos;

    private Workloads() {}

    interface Workload {
        /** Runs the rounds and returns how many operations they were. */
        long run(int bytes, int rounds) throws MPIException;
    }

    static long latency(Object from, Object to, int bytes, int rounds) throws MPIException {
        for (int i = 0; i < rounds; i++) {
            if (rank == 0) MPI.COMM_WORLD.send(from, bytes, MPI.BYTE, 1, 1);
            MPI.COMM_WORLD.recv(to, bytes, MPI.BYTE, 1 - rank, 1);
            if (rank == 1) MPI.COMM_WORLD.send(from, bytes, MPI.BYTE, 0, 1);
        }
        return 2L * rounds;
    }

    static void touch(ByteBuffer data, int bytes) {
        for (int at = 0; at < bytes; at += 64) data.put(at, (byte) (data.get(at) + 1));
    }

    static long touched(int bytes, int rounds) throws MPIException {
        for (int i = 0; i < rounds; i++) {
            if (rank == 1) MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, 0, 1);
            touch(in, bytes);
            MPI.COMM_WORLD.send(in, bytes, MPI.BYTE, 1 - rank, 1);
            if (rank == 0) MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, 1, 1);
        }
        return 2L * rounds;
    }

    static long cold(int bytes, int rounds) throws MPIException {
        for (int i = 0; i < rounds; i++) {
            long start = System.nanoTime();
            for (int pass = rank; pass < 2; pass++) touch(other, COLD_BYTES);
            untimedNanos += System.nanoTime() - start;
            latency(out, in, bytes, 1);
        }
        return 2L * rounds;
    }

    static long stream(int bytes, int rounds) throws MPIException {
        Request[] requests = new Request[WINDOW];
        for (int i = 0; i < rounds; i++) {
            for (int w = 0; w < WINDOW; w++) {
                requests[w] = rank == 0
                        ? MPI.COMM_WORLD.iSend(out, bytes, MPI.BYTE, 1, 2)
                        : MPI.COMM_WORLD.iRecv(in, bytes, MPI.BYTE, 0, 2);
            }
            Request.waitAll(requests);
            if (rank == 1) MPI.COMM_WORLD.send(out, 1, MPI.BYTE, 0, 3);
            else MPI.COMM_WORLD.recv(in, 1, MPI.BYTE, 1, 3);
        }
        return (long) rounds * WINDOW;
    }

    static long deepPosted(int bytes, int rounds) throws MPIException {
        Request[] requests = new Request[DEPTH];
        for (int i = 0; i < rounds; i++) {
            if (rank == 1) {
                for (int t = 0; t < DEPTH; t++) requests[t] = MPI.COMM_WORLD.iRecv(in, bytes, MPI.BYTE, 0, t);
            }
            MPI.COMM_WORLD.barrier();
            if (rank == 0) {
                for (int t = DEPTH - 1; t >= 0; t--) MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, 1, t);
            } else {
                Request.waitAll(requests);
            }
            MPI.COMM_WORLD.barrier();
        }
        return (long) rounds * DEPTH;
    }

    static long deepUnexpected(int bytes, int rounds) throws MPIException {
        Request[] requests = new Request[DEPTH];
        for (int i = 0; i < rounds; i++) {
            if (rank == 0) {
                for (int t = 0; t < DEPTH; t++) requests[t] = MPI.COMM_WORLD.iSend(out, bytes, MPI.BYTE, 1, t);
            }
            MPI.COMM_WORLD.barrier();
            if (rank == 1) {
                for (int t = DEPTH - 1; t >= 0; t--) MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, 0, t);
            } else {
                Request.waitAll(requests);
            }
            MPI.COMM_WORLD.barrier();
        }
        return (long) rounds * DEPTH;
    }

    static long allReduce(int bytes, int rounds) throws MPIException {
        for (int i = 0; i < rounds; i++) MPI.COMM_WORLD.allReduce(out, in, bytes / 8, MPI.DOUBLE, MPI.SUM);
        return rounds;
    }

    static void report(String name, Workload workload, int bytes, int rounds) throws MPIException {
        double best = Double.MAX_VALUE;
        for (int r = 0; r < REPEATS; r++) {
            MPI.COMM_WORLD.barrier();
            untimedNanos = 0;
            long start = System.nanoTime();
            long operations = workload.run(bytes, (rounds + divisor - 1) / divisor);
            best = Math.min(best, (System.nanoTime() - start - untimedNanos) / (double) operations);
        }
        if (rank == 0 && warm) System.out.printf(Locale.ROOT, "%s %.1f%n", name, best);
    }

    /** An optional argument divides the round counts, for slow transports. */
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        rank = MPI.COMM_WORLD.getRank();
        divisor = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        out = MPI.newByteBuffer(MAX_BYTES);
        in = MPI.newByteBuffer(MAX_BYTES);
        other = ByteBuffer.allocateDirect(COLD_BYTES);
        byte[] outArray = new byte[MAX_BYTES];
        byte[] inArray = new byte[MAX_BYTES];
        Arrays.fill(outArray, (byte) 1);
        out.put(0, outArray);
        Workload buffers = (bytes, rounds) -> latency(out, in, bytes, rounds);
        Workload arrays = (bytes, rounds) -> latency(outArray, inArray, bytes, rounds);
        // The first pass only warms the JIT up.
        for (int pass = 0; pass < 2; pass++) {
            warm = pass > 0;
            report("latency_8B", buffers, 8, 100000);
            report("latency_1KiB", buffers, 1 << 10, 30000);
            report("latency_16KiB", buffers, 16 << 10, 5000);
            report("latency_1MiB", buffers, 1 << 20, 200);
            report("array_latency_8B", arrays, 8, 100000);
            report("array_latency_1MiB", arrays, 1 << 20, 200);
            report("touched_1MiB", Workloads::touched, 1 << 20, 200);
            report("cold_8B", Workloads::cold, 8, 100);
            report("stream_8B", Workloads::stream, 8, 5000);
            report("stream_64KiB", Workloads::stream, 64 << 10, 50);
            report("stream_4MiB", Workloads::stream, 4 << 20, 2);
            report("deep_posted", Workloads::deepPosted, 8, 5);
            report("deep_unexpected", Workloads::deepUnexpected, 8, 5);
            report("allreduce_8B", Workloads::allReduce, 8, 100000);
            report("allreduce_1MiB", Workloads::allReduce, 1 << 20, 100);
        }
        MPI.Finalize();
    }
}
