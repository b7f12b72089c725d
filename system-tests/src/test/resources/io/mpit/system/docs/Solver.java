import mpi.Intracomm;
import mpi.MPI;

/** The user's program in the manual's commands. With the argument "endless" it goes on until it is ended. */
public class Solver {
    public static void main(String[] arguments) throws Exception {
        boolean endless = java.util.List.of(arguments).contains("endless");
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        double[] mine = {rank};
        double[] halo = new double[1];
        for (int step = 0; step < 10 || endless; step++) {
            Thread.sleep(endless ? 50 : rank);
            world.sendRecv(mine, 1, MPI.DOUBLE, (rank + 1) % size, 0, halo, 1, MPI.DOUBLE, (rank + size - 1) % size, 0);
            world.allReduce(halo, 1, MPI.DOUBLE, MPI.SUM);
            if (rank == 0 && step == 0) System.out.println("sum of ranks: " + (int) halo[0]);
        }
        MPI.Finalize();
    }
}
