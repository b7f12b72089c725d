package io.mpit.benchmarks;

import mpi.MPI;
import mpi.MPIException;

/** A job that only starts, meets and ends, to be timed from outside. Its twin is {@code empty_job.c}. */
public final class EmptyJob {
    private EmptyJob() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
