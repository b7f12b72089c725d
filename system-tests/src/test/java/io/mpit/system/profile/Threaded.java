package io.mpit.system.profile;

import java.io.IOException;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;

/** A platform and a virtual thread of rank 1 wait for rank 0, which sends once it has read a line. */
final class Threaded {
    private Threaded() {}

    public static void main(String[] args) throws MPIException, IOException, InterruptedException {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        System.out.println("pid " + MPI.COMM_WORLD.getRank() + " "
                + ProcessHandle.current().pid());
        if (MPI.COMM_WORLD.getRank() == 0) {
            System.in.read();
            for (int i = 0; i < 2; i++) MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 1, 0);
        } else {
            List<Thread> threads = List.of(
                    Thread.ofPlatform().name("platform").start(Threaded::receive),
                    Thread.ofVirtual().name("virtual").start(Threaded::receive));
            for (Thread thread : threads) thread.join();
        }
        MPI.Finalize();
    }

    private static void receive() {
        try {
            MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 0);
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }
}
