package io.mpit.system.launch;

import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/** Adds up a vector of ones as its very first call, and prints the sum of the result. */
public final class LongSum {
    private LongSum() {}

    public static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        int[] ones = new int[600];
        Arrays.fill(ones, 1);
        MPI.COMM_WORLD.allReduce(ones, ones.length, MPI.INT, MPI.SUM);
        System.out.println(Arrays.stream(ones).sum());
        MPI.Finalize();
    }
}
