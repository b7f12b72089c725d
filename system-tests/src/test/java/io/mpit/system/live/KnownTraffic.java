package io.mpit.system.live;

import io.mpit.Mpit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Rank r sends 10(r+1) messages of 100 bytes to the next rank, and 5 more on a communicator with a hostile name, and
 * prints its own counts. Then rank 0 takes orders from its input, while the others wait on that communicator.
 */
public final class KnownTraffic {
    static final String HOSTILE = "=1+1,\"a*\" 'b'\n<script>\\\u001b[31m\u00e9";
    static final int BYTES = 100;
    static final int HOSTILE_MESSAGES = 5;

    /** What rank 0 can be told; any other line, or the end of the input, ends the job. */
    private static final List<String> ORDERS = List.of("free", "flood");

    private KnownTraffic() {}

    static long sentBy(int rank) {
        return 10L * (rank + 1) + HOSTILE_MESSAGES;
    }

    public static void main(String[] arguments) throws IOException, MPIException {
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        Intracomm hostile = world.dup();
        hostile.setName(HOSTILE);
        pass(world, 10 * (rank + 1), 10 * ((rank + size - 1) % size + 1));
        pass(hostile, HOSTILE_MESSAGES, HOSTILE_MESSAGES);
        try (Mpit mpit = Mpit.open()) {
            long messages = mpit.snapshot().readLong("comm_messages_sent");
            long bytes = mpit.snapshot().readLong("comm_bytes_sent");
            world.barrier();
            System.out.println("ready " + rank + " " + ProcessHandle.current().pid() + " " + messages + " " + bytes);
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (Intracomm orders = hostile; ; ) {
            int[] order = {rank == 0 ? ORDERS.indexOf(String.valueOf(input.readLine())) : 0};
            orders.bcast(order, 1, MPI.INT, 0);
            if (order[0] == ORDERS.indexOf("free")) {
                hostile.free();
                orders = world;
            } else if (order[0] == ORDERS.indexOf("flood")) {
                flood(world, input);
            } else {
                break;
            }
            world.barrier();
            if (rank == 0) System.out.println("done");
        }
        MPI.Finalize();
    }

    private static void pass(Intracomm comm, int sends, int receives) throws MPIException {
        int size = comm.getSize();
        byte[] data = new byte[BYTES];
        for (int i = 0; i < sends; i++) comm.send(data, BYTES, MPI.BYTE, (comm.getRank() + 1) % size, 0);
        for (int i = 0; i < receives; i++) comm.recv(data, BYTES, MPI.BYTE, (comm.getRank() + size - 1) % size, 0);
    }

    /** Traffic without a pause, until rank 0 has another line. */
    private static void flood(Intracomm world, BufferedReader input) throws IOException, MPIException {
        if (world.getRank() == 0) System.out.println("flooding");
        for (boolean[] more = {true}; more[0]; world.bcast(more, 1, MPI.BOOLEAN, 0)) {
            pass(world, 100, 100);
            if (world.getRank() == 0 && input.ready()) more[0] = input.readLine() == null;
        }
    }
}
