package io.mpit.examples;

import java.util.List;
import mpi.MPI;
import mpi.MPIException;

/** What the example programs share: reading sizes, making repeatable data and reporting their check. */
final class Programs {
    private Programs() {}

    /**
     * The positive numbers in {@code args}, then the remaining defaults. Anything else ends the job with the usage line.
     * Every rank reads the same arguments, so they all reach the same verdict.
     */
    static int[] sizes(List<String> args, String usage, int... defaults) throws MPIException {
        int[] sizes = defaults.clone();
        for (int i = 0; i < args.size(); i++) {
            require(i < sizes.length && args.get(i).matches("[1-9][0-9]{0,8}"), "usage: " + usage);
            sizes[i] = Integer.parseInt(args.get(i));
        }
        return sizes;
    }

    /** Ends the job with status 2 unless a condition holds, which must be the same on every rank. */
    static void require(boolean condition, String complaint) throws MPIException {
        if (condition) return;
        if (MPI.COMM_WORLD.getRank() == 0) System.err.println(complaint);
        MPI.Finalize();
        System.exit(2);
    }

    /** A well-mixed, non-negative function of {@code index}, so that data does not depend on who makes it. */
    static long scramble(long index) {
        long bits = (index + 1) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return (bits ^ (bits >>> 31)) >>> 1;
    }

    /** As {@link #scramble}, from 0 up to 1. */
    static double fraction(long index) {
        return (double) (scramble(index) >>> 10) / (1L << 53);
    }

    /** Prints the answer's checksum and whether it was right, and exits with 1 if not. */
    static void conclude(String program, long checksum, boolean right) {
        System.out.println(program + "_checksum " + checksum);
        System.out.println(program + "_check " + (right ? "ok" : "failed"));
        if (!right) System.exit(1);
    }
}
