package io.mpit.system.launch;

import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Passes a large message round the ranks, and adds up what they received. */
public final class Ring {
    private static final int COUNT = 50_000;

    private Ring() {}

    public static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        int[] values = new int[COUNT];
        Arrays.fill(values, rank);
        world.sendRecvReplace(values, COUNT, MPI.INT, (rank + 1) % size, 0, (rank + size - 1) % size, 0);
        int[] sum = {values[COUNT - 1]};
        world.allReduce(sum, 1, MPI.INT, MPI.SUM);
        if (rank == 0) System.out.println(size + " ranks add up to " + sum[0]);
        MPI.Finalize();
    }
}
