package io.mpit.examples;

import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/** Times a run, and the part of it that is spent inside MPI calls, in the same way as the programs' C twins. */
final class Stopwatch {
    private final double start;
    private double entered;
    private double inLibrary;

    /** Starts on all ranks together. */
    Stopwatch() throws MPIException {
        MPI.COMM_WORLD.barrier();
        start = MPI.wtime();
    }

    void enterLibrary() throws MPIException {
        entered = MPI.wtime();
    }

    void leaveLibrary() throws MPIException {
        inLibrary += MPI.wtime() - entered;
    }

    /** Called by all ranks. Rank 0 prints the slowest rank's time, and the mean time in the library. */
    void report(String program) throws MPIException {
        double[] seconds = {MPI.wtime() - start};
        double[] librarySeconds = {inLibrary / MPI.COMM_WORLD.getSize()};
        MPI.COMM_WORLD.reduce(seconds, 1, MPI.DOUBLE, MPI.MAX, 0);
        MPI.COMM_WORLD.reduce(librarySeconds, 1, MPI.DOUBLE, MPI.SUM, 0);
        if (MPI.COMM_WORLD.getRank() == 0) {
            System.out.printf(Locale.ROOT, "%s_seconds %.4f%n", program, seconds[0]);
            System.out.printf(Locale.ROOT, "%s_library_seconds %.4f%n", program, librarySeconds[0]);
        }
    }
}
