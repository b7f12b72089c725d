package io.mpit.system.tools;

import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** Rank r sends 3r messages to rank 0, after a barrier that tools are asked to leave out. */
public final class Lopsided {
    private Lopsided() {}

    public static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        Comm world = MPI.COMM_WORLD;
        MPI.pControl(0, null);
        world.barrier();
        MPI.pControl(1, null);
        int[] data = new int[2];
        for (int i = 0; i < 3 * world.getRank(); i++) world.send(data, 2, MPI.INT, 0, 0);
        for (int from = 1; world.getRank() == 0 && from < world.getSize(); from++) {
            world.recv(data, 2, MPI.INT, from, 0);
            for (int i = 1; i < 3 * from; i++) world.recv(data, 2, MPI.INT, from, 0);
        }
        MPI.Finalize();
    }
}
