package io.mpit.system.profile;

import io.mpit.Mpit;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Rank 1 computes for 70 % of each step, and waits the rest for rank 0. It prints the share that it waited by its own
 * clock, which a busy machine may move, and the lines of both. The first step is a warm-up that is not recorded.
 */
final class Planted {
    static final String NAME = "=1+1, \"a\";b\n</script><script>alert(1)</script>";
    static final int STEPS = 15;

    private static final long STEP_NANOS = 100_000_000;

    private static long waitedNanos;
    private static int computeLine;
    private static int waitLine;

    private Planted() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        MPI.pControl(0, null);
        Intracomm named = MPI.COMM_WORLD.dup();
        named.setName(NAME);
        step(named);
        named.barrier();
        MPI.pControl(1, null);

        waitedNanos = 0;
        long start = System.nanoTime();
        for (int i = 0; i < STEPS; i++) step(named);
        named.free();
        double waited = (double) waitedNanos / (double) (System.nanoTime() - start);
        MPI.pControl(0, null);

        if (MPI.COMM_WORLD.getRank() == 1) System.out.println(waited + " " + computeLine + " " + waitLine);
        MPI.Finalize();
    }

    private static void step(Intracomm comm) throws MPIException {
        int[] token = new int[1];
        int rank = comm.getRank();
        long start = System.nanoTime();
        try (var _ = Mpit.region(NAME)) {
            long end = start + (rank == 0 ? STEP_NANOS : STEP_NANOS * 7 / 10);
            computeLine = nextLine();
            spinUntil(end);
        }
        if (rank == 0) {
            comm.send(token, 1, MPI.INT, 1, 0);
        } else {
            waitLine = nextLine() + 1;
            long before = System.nanoTime();
            comm.recv(token, 1, MPI.INT, 0, 0);
            waitedNanos += System.nanoTime() - before;
        }
    }

    private static void spinUntil(long end) {
        while (System.nanoTime() - end < 0) {
            Thread.onSpinWait();
        }
    }

    private static int nextLine() {
        return new Throwable().getStackTrace()[1].getLineNumber() + 1;
    }
}
