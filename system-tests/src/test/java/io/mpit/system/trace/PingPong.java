package io.mpit.system.trace;

import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** Two ranks exchange so many messages. With a second argument they then say so, and wait for each other for ever. */
public final class PingPong {
    private PingPong() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Comm world = MPI.COMM_WORLD;
        int peer = 1 - world.getRank();
        long[] data = new long[1];
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            if (peer == 1) world.send(data, 1, MPI.LONG, peer, 0);
            world.recv(data, 1, MPI.LONG, peer, 0);
            if (peer == 0) world.send(data, 1, MPI.LONG, peer, 0);
        }
        if (args.length > 1) {
            System.out.println("stuck " + ProcessHandle.current().pid());
            world.recv(data, 1, MPI.LONG, peer, 0);
        }
        MPI.Finalize();
    }
}
