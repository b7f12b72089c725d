package io.mpit.system.live;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Jobs that hang, or only seem to, in the way that the argument names. */
public final class Stuck {
    private static final int TAG = 7;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int[] word = new int[1];

    private Stuck() throws MPIException {}

    public static void main(String[] arguments) throws InterruptedException, MPIException {
        MPI.InitThread(arguments, arguments[0].equals("threaded") ? MPI.THREAD_MULTIPLE : MPI.THREAD_SINGLE);
        Stuck job = new Stuck();
        job.world.barrier();
        System.out.println("ready " + job.rank + " " + ProcessHandle.current().pid());
        switch (arguments[0]) {
            case "ring" -> job.receive((job.rank + 1) % job.world.getSize());
            case "pairs" -> job.pairs();
            case "missing" -> job.missing();
            case "mismatch" -> job.mismatch();
            case "slow" -> job.slow();
            case "threaded" -> job.threaded();
            case "relay" -> job.relay();
            default -> throw new IllegalArgumentException(arguments[0]);
        }
        MPI.Finalize();
    }

    private void receive(int from) throws MPIException {
        world.recv(word, 1, MPI.INT, from, TAG);
    }

    private void send(int to) throws MPIException {
        world.send(word, 1, MPI.INT, to, TAG);
    }

    /** Ranks 0 and 1 send head-on; rank 2 asks rank 3 for the wrong tag; rank 4 waits for more than it can list. */
    private void pairs() throws MPIException {
        Intracomm named = world.dup();
        named.setName(KnownTraffic.HOSTILE);
        switch (rank) {
            case 0, 1 -> world.send(new byte[1 << 20], 1 << 20, MPI.BYTE, 1 - rank, TAG);
            case 2 -> named.recv(word, 1, MPI.INT, 3, TAG);
            case 3 -> {
                named.send(word, 1, MPI.INT, 2, TAG + 1);
                receive(2);
            }
            default -> {
                Request[] requests = new Request[1000];
                for (int i = 0; i < requests.length; i++) {
                    requests[i] = world.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, 0, i);
                }
                Request.waitAll(requests);
            }
        }
    }

    /** The last rank waits for a message while the others wait for it in a barrier. */
    private void missing() throws MPIException {
        if (rank == world.getSize() - 1) receive(MPI.ANY_SOURCE);
        world.barrier();
    }

    private void mismatch() throws MPIException {
        if (rank == 0) {
            world.bcast(word, 1, MPI.INT, 1);
        } else {
            world.reduce(word, 1, MPI.INT, MPI.SUM, 1);
        }
    }

    /** Rank 0 is busy until it is told; rank 1 waits for its message, and the others for both in a barrier. */
    private void slow() throws MPIException {
        if (rank == 0) {
            awaitInput();
            send(1);
        } else if (rank == 1) {
            receive(0);
        }
        world.barrier();
    }

    /** Two ranks wait for each other, until a thread that has never called before is told to send. */
    private void threaded() throws InterruptedException, MPIException {
        Thread helper = Thread.ofPlatform().start(() -> {
            if (rank > 0) return;
            awaitInput();
            try {
                send(1);
            } catch (MPIException e) {
                throw new IllegalStateException(e);
            }
        });
        receive(1 - rank);
        if (rank == 1) send(0);
        helper.join();
    }

    /** A token goes round for ever, slowly enough for all ranks but one to be asleep on each other. */
    private void relay() throws MPIException {
        int size = world.getSize();
        if (rank == 0) send(1);
        while (true) {
            receive((rank + size - 1) % size);
            LockSupport.parkNanos(2_000_000);
            send((rank + 1) % size);
        }
    }

    private static void awaitInput() {
        try {
            System.in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
