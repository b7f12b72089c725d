package io.mpit.benchmarks;

import static mpi.MPI.COMM_WORLD;

import io.mpit.Mpit;
import java.nio.DoubleBuffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * A job to trace: each step exchanges messages around a ring, inside a region, and ends with an allreduce. Its argument
 * is how many events the job is to raise, at least.
 */
public final class TracedExchange {
    private static final int MESSAGES_PER_STEP = 16;

    /** Entering and leaving two calls, posting and completing on both sides, arriving and matching. */
    private static final int EVENTS_PER_MESSAGE = 10;

    private TracedExchange() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        int rank = COMM_WORLD.getRank();
        int size = COMM_WORLD.getSize();
        DoubleBuffer[] buffers = new DoubleBuffer[2 * MESSAGES_PER_STEP];
        for (int i = 0; i < buffers.length; i++) buffers[i] = MPI.newDoubleBuffer(1);
        Request[] requests = new Request[buffers.length];
        long steps = Math.ceilDiv(Long.parseLong(args[0]), (long) size * MESSAGES_PER_STEP * EVENTS_PER_MESSAGE);
        for (long step = 0; step < steps; step++) {
            try (var _ = Mpit.region("exchange")) {
                for (int i = 0; i < requests.length; i += 2) {
                    requests[i] = COMM_WORLD.iRecv(buffers[i], 1, MPI.DOUBLE, (rank + size - 1) % size, i);
                    requests[i + 1] = COMM_WORLD.iSend(buffers[i + 1], 1, MPI.DOUBLE, (rank + 1) % size, i);
                }
                Request.waitAll(requests);
            }
            COMM_WORLD.allReduce(buffers[0], 1, MPI.DOUBLE, MPI.SUM);
        }
        MPI.Finalize();
    }
}
