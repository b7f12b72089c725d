package io.mpit.benchmarks.watch;

import java.io.IOException;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Ranks that have talked to their neighbours and run collectives, and then sleep until rank 0's input ends. */
public final class IdleRanks {
    private IdleRanks() {}

    public static void main(String[] arguments) throws IOException, MPIException {
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        double[] data = new double[128];
        for (int step : new int[] {1, size - 1}) {
            world.sendRecvReplace(
                    data, data.length, MPI.DOUBLE, (rank + step) % size, 0, (rank + size - step) % size, 0);
        }
        world.allReduce(data, 1, MPI.DOUBLE, MPI.SUM);
        world.barrier();
        if (rank == 0) {
            System.out.println("ready");
            System.in.readAllBytes();
        }
        world.barrier();
        MPI.Finalize();
    }
}
