package io.mpit.system.trace;

import io.mpit.Mpit;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Three ranks with one planted delay, after a warm-up that is not recorded. Each prints when it began its calls, on
 * the clock that all share, so a test knows the true waits however busy the machine was.
 */
public final class PlantedDelays {
    static final int BALANCED_STEPS = 4;

    private static final long DELAY_MILLIS = 400;

    private final Comm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final double[] data = new double[1 << 16];
    private final long[] times = new long[BALANCED_STEPS];
    private int calls;

    private PlantedDelays() throws MPIException {}

    public static void main(String[] args) throws MPIException, InterruptedException {
        MPI.Init(args);
        MPI.pControl(0, null);
        PlantedDelays program = new PlantedDelays();
        program.run(args[0], 2);
        MPI.COMM_WORLD.barrier();
        MPI.pControl(1, null);
        program.run(args[0], DELAY_MILLIS);
        MPI.Finalize();
        for (int call = 0; call < program.calls; call++) {
            System.out.println(program.rank + "." + call + " " + program.times[call]);
        }
    }

    private void run(String scenario, long delay) throws MPIException, InterruptedException {
        calls = 0;
        switch (scenario) {
            case "late_sender" -> transfer(0, delay, 1, 0, 1);
            case "late_receiver" -> transfer(0, 0, 1, delay, data.length);
            case "chain" -> {
                transfer(0, delay, 1, 0, 1);
                transfer(1, delay / 4, 2, 0, 1);
            }
            case "wrong_order" -> {
                transfer(0, delay, 2, 0, 1);
                transfer(1, delay / 4, 2, 0, 1);
            }
            case "slow_rank" -> allReduce(rank == 1 ? delay : 0);
            case "balanced" -> {
                for (int step = 0; step < BALANCED_STEPS; step++) allReduce(delay / BALANCED_STEPS);
            }
            default -> throw new IllegalArgumentException(scenario);
        }
    }

    private void transfer(int sender, long senderDelay, int receiver, long receiverDelay, int count)
            throws MPIException, InterruptedException {
        if (rank == sender) {
            work(senderDelay);
            world.send(data, count, MPI.DOUBLE, receiver, 0);
        } else if (rank == receiver) {
            work(receiverDelay);
            world.recv(data, count, MPI.DOUBLE, sender, 0);
        }
    }

    private void allReduce(long delay) throws MPIException, InterruptedException {
        work(delay);
        world.allReduce(data, 1, MPI.DOUBLE, MPI.SUM);
    }

    private void work(long millis) throws InterruptedException {
        try (var _ = Mpit.region("work")) {
            if (millis > 0) Thread.sleep(millis);
        }
        times[calls++] = System.nanoTime();
    }
}
