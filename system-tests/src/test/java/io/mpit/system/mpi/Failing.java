package io.mpit.system.mpi;

import mpi.MPI;
import mpi.MPIException;

/** Rank 1 fails in the way that the argument names, while rank 0 waits for it. */
public final class Failing {
    private Failing() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        if (MPI.COMM_WORLD.getRank() == 1) {
            System.out.println("before");
            switch (args[0]) {
                case "send" -> MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 77, 0);
                case "handler" -> {
                    MPI.COMM_SELF.setErrhandler(MPI.ERRORS_ABORT);
                    MPI.COMM_SELF.callErrhandler(MPI.ERR_IO);
                }
                default -> MPI.COMM_WORLD.abort(42);
            }
            System.out.println("after");
        }
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
