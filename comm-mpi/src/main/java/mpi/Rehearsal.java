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

    private static double start;

    private Rehearsal() {}

    /** Takes a file, which rank 0 makes after the traffic; the job ends once that has been deleted. */
    public static void main(String[] arguments) throws MPIException, IOException, InterruptedException {
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        start = MPI.wtime();
        for (int pass = 0; pass < PASSES && (pass == 0 || hasTime(world)); pass++) {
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
