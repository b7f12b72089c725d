package mpi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The job from which {@code mpit prepare} makes the ranks' AOT cache. It is here because a cache holds only for class
 * paths that start with the jars of all its classes.
 */
final class Rehearsal {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    /** Enough traffic for the JIT to profile the library. The cache keeps the profiles, so ranks warm up sooner. */
    private static final int PASSES = 12;

    private static final int MOST_SECONDS = 4;
    private static final int MOST_ROUNDS = 300;
    private static final int ITEMS_PER_EXCHANGE = 100_000;

    /** More than a ring holds. */
    private static final int SMALL_CROWD = 4200;

    private static final int LARGE_CROWD = 40;
    private static final int LARGE_BYTES = 200_000;

    /** Long enough for the other rank to fall asleep. */
    private static final Duration LATENESS = Duration.ofMillis(3);

    private static double start;

    private Rehearsal() {}

    /** Takes a file, which rank 0 makes after the traffic; the job ends once that has been deleted. */
    public static void main(String[] arguments) throws MPIException, IOException, InterruptedException {
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        start = MPI.wtime();
        for (int pass = 0; pass < PASSES && (pass == 0 || hasTime(world)); pass++) {
            crowd(world, new byte[Long.BYTES], Long.BYTES, SMALL_CROWD);
            crowd(world, MPI.newByteBuffer(Long.BYTES), Long.BYTES, SMALL_CROWD);
            crowd(world, new byte[LARGE_BYTES], LARGE_BYTES, LARGE_CROWD);
            crowd(world, MPI.newByteBuffer(LARGE_BYTES), LARGE_BYTES, LARGE_CROWD);
            for (int count : new int[] {1, 2, 100, 1000, 10_000, 100_000}) {
                exchange(world, new int[count], new int[count], count, MPI.INT);
                exchange(world, new double[count], new double[count], count, MPI.DOUBLE);
                exchange(world, MPI.newLongBuffer(count), MPI.newLongBuffer(count), count, MPI.LONG);
                exchange(world, ByteBuffer.allocateDirect(count), MPI.newByteBuffer(count), count, MPI.BYTE);
            }
        }
        world.split(0, 0).free();
        System.out.printf("rank %d on %s: %.3f s%n", world.getRank(), MPI.getProcessorName(), MPI.wtime() - start);
        if (world.getRank() == 0) {
            Path gate = Files.createFile(Path.of(arguments[0]));
            while (Files.exists(gate)) Thread.sleep(POLL_INTERVAL);
        }
        world.barrier();
        MPI.Finalize();
    }

    private static void exchange(Intracomm world, Object out, Object in, int count, Datatype type) throws MPIException {
        int rounds = Math.min(MOST_ROUNDS, ITEMS_PER_EXCHANGE / count);
        do {
            callEach(world, out, in, count, type);
        } while (--rounds > 0 && hasTime(world));
    }

    /**
     * Many messages at once: to a late receiver, and against the order of their receives. The JIT leaves out a branch
     * that no profile has seen, and must compile the method again when a program takes it.
     */
    private static void crowd(Intracomm world, Object data, int bytes, int messages)
            throws MPIException, InterruptedException {
        int peer = 1 - world.getRank();
        Request[] requests = new Request[messages];
        for (int round = 0; round < 4 && hasTime(world); round++) {
            boolean sends = round % 2 == peer;
            boolean receivesComeFirst = round < 2;
            // The side that comes second starts its operations after the barrier.
            boolean second = sends == receivesComeFirst;
            if (second) {
                Thread.sleep(LATENESS);
                world.barrier();
            }
            for (int i = 0; i < messages; i++) {
                requests[i] = sends
                        ? world.iSend(data, bytes, MPI.BYTE, peer, i)
                        : world.iRecv(data, bytes, MPI.BYTE, peer, messages - 1 - i);
            }
            if (!second) world.barrier();
            Request.waitAll(requests);
        }
    }

    /** On a busy machine each message may wait for a core, and the whole rehearsal would take minutes. */
    private static boolean hasTime(Intracomm world) throws MPIException {
        double[] seconds = {MPI.wtime() - start};
        world.allReduce(seconds, 1, MPI.DOUBLE, MPI.MAX);
        return seconds[0] < MOST_SECONDS;
    }

    private static void callEach(Intracomm world, Object out, Object in, int count, Datatype type) throws MPIException {
        int peer = 1 - world.getRank();
        Request.waitAll(new Request[] {world.iRecv(in, count, type, peer, 1), world.iSend(out, count, type, peer, 1)});
        world.barrier();
        for (int sender = 0; sender < 2; sender++) {
            if (sender == peer) {
                world.recv(in, count, type, MPI.ANY_SOURCE, MPI.ANY_TAG).getCount(type);
            } else {
                world.send(out, count, type, peer, 0);
            }
            world.bcast(in, count, type, sender);
            world.reduce(out, in, count, type, MPI.MAX, sender);
        }
        world.sendRecv(out, count, type, peer, 0, in, count, type, peer, 0);
        world.allReduce(out, in, count, type, MPI.SUM);
        world.gather(out, count / 2, type, in, count / 2, type, 0);
    }
}
