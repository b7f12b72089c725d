package org.acme;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import mpi.MPI;
import mpi.MPIException;

/** Uses the mpi package and the tool interface, which one dependency brings. */
public class Sum {
    public static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            PvarHandle sent = session.handle(mpit.pvar("comm_messages_sent"));
            sent.start();
            int rank = MPI.COMM_WORLD.getRank();
            int peer = MPI.COMM_WORLD.getSize() - 1 - rank;
            int[] value = {rank + 1};
            MPI.COMM_WORLD.sendRecvReplace(value, 1, MPI.INT, peer, 0, peer, 0);
            MPI.COMM_WORLD.allReduce(value, 1, MPI.INT, MPI.SUM);
            System.out.println("sum " + value[0] + ", sent " + sent.readLong() + ", in " + MPI.class.getModule().getName());
        }
        MPI.Finalize();
    }
}
