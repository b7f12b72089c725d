package io.mpit.examples;

import io.mpit.Mpit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Spreads heat through a square plate by Jacobi iteration. Each rank owns a band of rows, and swaps its edge rows with
 * its neighbours before every step. Rank 0 then repeats the run alone; the two answers must agree in every bit.
 *
 * <p>With {@code --uneven} the middle rank gets four times the rows of any other, and holds the rest up. With
 * {@code --quiet} a right answer prints nothing.
 */
public final class HaloSolver {
    private static final String USAGE = "HaloSolver [--uneven] [--quiet] [SIZE [STEPS]]";
    private static final int STEPS_PER_RESIDUAL = 50;
    private static final double TOLERANCE = 1e-9;
    private static final int UNEVEN_SHARE = 4;
    private static final int UPWARD = 1;
    private static final int DOWNWARD = 2;

    private HaloSolver() {}

    public static void main(String[] args) throws MPIException {
        List<String> words = new ArrayList<>(List.of(MPI.Init(args)));
        boolean uneven = words.remove("--uneven");
        boolean quiet = words.remove("--quiet");
        int[] sizes = Programs.sizes(words, USAGE, 1024, 4000);
        int size = sizes[0];
        int steps = sizes[1];

        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        Programs.require(size >= world.getSize() && size <= 16_384, "SIZE must be from the number of ranks to 16384");
        int[] firstRows = divideRows(size, world.getSize(), uneven);
        Band band = new Band(size, firstRows[rank], firstRows[rank + 1]);

        Stopwatch stopwatch = new Stopwatch();
        try (var _ = Mpit.region("solve")) {
            solve(world, band, steps, stopwatch);
        }
        if (!quiet) stopwatch.report("solver");
        double[] plate;
        try (var _ = Mpit.region("collect")) {
            plate = collect(world, band, firstRows);
        }
        MPI.Finalize();

        // After Finalize, so that a profile of the job does not count the check as rank 0's work.
        if (rank != 0) return;
        boolean right = Arrays.equals(plate, solveAlone(size, steps));
        if (!quiet || !right) Programs.conclude("solver", checksum(plate), right);
    }

    /** The first row of each rank, and then the number of rows. Every rank gets one row at least. */
    private static int[] divideRows(int rows, int ranks, boolean uneven) {
        int extraShares = uneven ? UNEVEN_SHARE - 1 : 0;
        int[] firstRows = new int[ranks + 1];
        for (int rank = 0; rank <= ranks; rank++) {
            int sharesBefore = rank + (rank > ranks / 2 ? extraShares : 0);
            firstRows[rank] = rank + (rows - ranks) * sharesBefore / (ranks + extraShares);
        }
        return firstRows;
    }

    private static void solve(Intracomm world, Band band, int steps, Stopwatch stopwatch) throws MPIException {
        int above = world.getRank() > 0 ? world.getRank() - 1 : MPI.PROC_NULL;
        int below = world.getRank() < world.getSize() - 1 ? world.getRank() + 1 : MPI.PROC_NULL;
        double[] residual = {Double.MAX_VALUE};
        for (int step = 1; step <= steps && residual[0] > TOLERANCE; step++) {
            try (var _ = Mpit.region("exchange")) {
                stopwatch.enterLibrary();
                exchange(world, band.rows, above, below);
                stopwatch.leaveLibrary();
            }
            try (var _ = Mpit.region("relax")) {
                band.relax();
            }
            if (step % STEPS_PER_RESIDUAL == 0) {
                try (var _ = Mpit.region("residual")) {
                    residual[0] = band.largestChange();
                    stopwatch.enterLibrary();
                    world.allReduce(residual, 1, MPI.DOUBLE, MPI.MAX);
                    stopwatch.leaveLibrary();
                }
            }
        }
    }

    /** A receive from {@code PROC_NULL} changes nothing, so the plate's own edges keep their temperature. */
    private static void exchange(Intracomm world, double[][] rows, int above, int below) throws MPIException {
        int last = rows.length - 2;
        int n = rows[0].length;
        world.sendRecv(rows[1], n, MPI.DOUBLE, above, UPWARD, rows[last + 1], n, MPI.DOUBLE, below, UPWARD);
        world.sendRecv(rows[last], n, MPI.DOUBLE, below, DOWNWARD, rows[0], n, MPI.DOUBLE, above, DOWNWARD);
    }

    /** The whole plate on rank 0, and nothing elsewhere. */
    private static double[] collect(Intracomm world, Band band, int[] firstRows) throws MPIException {
        int[] counts = new int[world.getSize()];
        int[] offsets = new int[world.getSize()];
        for (int rank = 0; rank < counts.length; rank++) {
            counts[rank] = (firstRows[rank + 1] - firstRows[rank]) * band.size;
            offsets[rank] = firstRows[rank] * band.size;
        }
        double[] mine = band.cells();
        double[] plate = new double[world.getRank() == 0 ? band.size * band.size : 0];
        world.gatherv(mine, mine.length, MPI.DOUBLE, plate, counts, offsets, MPI.DOUBLE, 0);
        return plate;
    }

    private static double[] solveAlone(int size, int steps) {
        Band band = new Band(size, 0, size);
        for (int step = 1; step <= steps; step++) {
            band.relax();
            if (step % STEPS_PER_RESIDUAL == 0 && band.largestChange() <= TOLERANCE) break;
        }
        return band.cells();
    }

    private static long checksum(double[] plate) {
        long sum = 0;
        for (double cell : plate) sum = 31 * sum + Double.doubleToRawLongBits(cell);
        return sum;
    }

    /** Some rows of the plate, inside a frame one cell wide that holds the plate's edge or a neighbour's cells. */
    private static final class Band {
        final int size;
        double[][] rows;
        private double[][] previous;

        Band(int size, int firstRow, int endRow) {
            this.size = size;
            rows = new double[endRow - firstRow + 2][size + 2];
            previous = new double[rows.length][];
            for (int i = 0; i < rows.length; i++) {
                for (int j = 0; j < size + 2; j++) {
                    int row = firstRow + i;
                    rows[i][j] = row == 0 ? 100 : 20 + Programs.fraction((long) row * (size + 2) + j);
                }
                previous[i] = rows[i].clone();
            }
        }

        /** Replaces each cell with the mean of its four neighbours. */
        void relax() {
            double[][] old = rows;
            rows = previous;
            previous = old;
            for (int i = 1; i < rows.length - 1; i++) relaxRow(old[i - 1], old[i], old[i + 1], rows[i]);
        }

        /** The left neighbours are copied first: the JIT does not vectorise a loop that reads behind where it writes. */
        private static void relaxRow(double[] above, double[] row, double[] below, double[] result) {
            System.arraycopy(row, 0, result, 1, row.length - 2);
            for (int j = 1; j < row.length - 1; j++) result[j] = 0.25 * (above[j] + below[j] + result[j] + row[j + 1]);
        }

        double largestChange() {
            double largest = 0;
            for (int i = 1; i < rows.length - 1; i++) {
                for (int j = 1; j <= size; j++) largest = Math.max(largest, Math.abs(rows[i][j] - previous[i][j]));
            }
            return largest;
        }

        /** The cells without the frame, row by row. */
        double[] cells() {
            double[] cells = new double[(rows.length - 2) * size];
            for (int i = 1; i < rows.length - 1; i++) System.arraycopy(rows[i], 1, cells, (i - 1) * size, size);
            return cells;
        }
    }
}
