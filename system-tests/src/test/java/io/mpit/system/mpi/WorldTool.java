package io.mpit.system.mpi;

import io.mpit.Tool;
import io.mpit.ToolContext;
import mpi.MPI;
import mpi.MPIException;

/** A tool that calls MPI at the end of {@code Init} and at the beginning of {@code Finalize}. */
public final class WorldTool implements Tool {
    private final int[] sum = new int[1];

    @Override
    public void onInit(ToolContext context) throws MPIException {
        sum[0] = MPI.COMM_WORLD.getRank() + 1;
        MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    }

    @Override
    public void onFinalize(ToolContext context) throws MPIException {
        System.out.println("rank " + MPI.COMM_WORLD.getRank() + " sum " + sum[0]);
    }
}
