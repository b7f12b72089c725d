package io.mpit.system.launch;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import mpi.MPI;
import mpi.MPIException;

/** Rank 1 goes wrong in the way that the argument names, while the others wait for a message from it. */
public final class Trouble {
    private static final String RANK = System.getenv("OMPI_COMM_WORLD_RANK");

    private Trouble() {}

    public static void main(String[] arguments) throws MPIException, IOException, InterruptedException {
        String kind = arguments[0];
        if (RANK.equals("1") && kind.equals("skip-init")) return;
        if (RANK.equals("1") && kind.equals("late")) waitForEver();
        if (kind.equals("no-job")) announceAndWait();
        MPI.Init(arguments);
        if (kind.equals("all-halt")) Runtime.getRuntime().halt(3);
        MPI.COMM_WORLD.barrier();
        if (kind.equals("all-forget")) return;
        if (kind.equals("hang")) announceAndWait();
        if (!RANK.equals("1")) MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
        switch (kind) {
            case "exit" -> System.exit(7);
            case "abort" -> MPI.COMM_WORLD.abort(42);
            case "forget" -> System.exit(0);
            default -> throw new IllegalStateException("the matrix is singular");
        }
    }

    /** Prints the process ids of this rank and of a child that it starts. */
    private static void announceAndWait() throws IOException, InterruptedException {
        long child = new ProcessBuilder("sleep", "600").start().pid();
        System.out.println("ready " + RANK + " " + ProcessHandle.current().pid() + " " + child);
        waitForEver();
    }

    private static void waitForEver() throws InterruptedException {
        new CountDownLatch(1).await();
    }
}
