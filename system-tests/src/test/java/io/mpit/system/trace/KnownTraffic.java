package io.mpit.system.trace;

import io.mpit.Mpit;
import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Three ranks whose every event is known: five messages are recorded whole, and one only on its receiver. */
public final class KnownTraffic {
    /** It names a region, a communicator and a thread, and must come out of every format as it went in. */
    static final String NAME = "a*,b=c:\"d\" </b>%s%n ${a} \\ \u00e9\ud83d\ude00";

    private KnownTraffic() {}

    public static void main(String[] args) throws MPIException {
        Thread.currentThread().setName(NAME);
        MPI.Init(args);
        MPI.pControl(0, null);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        Comm reversed = world.split(0, -rank);
        reversed.setName(NAME);
        int[] data = new int[100_000];
        if (rank == 0) world.send(data, 1, MPI.INT, 1, 9);
        MPI.pControl(1, null);

        if (rank == 1) world.recv(data, 1, MPI.INT, 0, 9);
        try (var _ = Mpit.region(NAME)) {
            IntBuffer in = MPI.newIntBuffer(2);
            Request early = world.iRecv(in, 2, MPI.INT, MPI.ANY_SOURCE, 1);
            world.barrier();
            world.send(data, 2, MPI.INT, (rank + 1) % 3, 1);
            early.waitFor();
        }
        if (rank == 2) {
            world.iSend(MPI.newIntBuffer(data.length), data.length, MPI.INT, 0, 2)
                    .waitFor();
            reversed.send(data, 3, MPI.INT, 1, 3);
        } else if (rank == 1) {
            reversed.recv(data, 3, MPI.INT, 0, 3);
        } else {
            world.recv(data, data.length, MPI.INT, 2, 2);
        }
        reversed.iBcast(MPI.newIntBuffer(4), 4, MPI.INT, 0).waitFor();
        MPI.pControl(0, null);
        reversed.free();
        MPI.Finalize();
    }
}
