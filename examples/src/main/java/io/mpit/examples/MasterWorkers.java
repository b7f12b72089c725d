package io.mpit.examples;

import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/**
 * Draws the Mandelbrot set. Rows differ widely in cost, so rank 0 hands them out one at a time, each to the worker that
 * has just answered. A message's tag is its row, plus one.
 */
public final class MasterWorkers {
    private static final int MASTER = 0;
    private static final int STOP = 0;
    private static final int CHECKED_ROWS = 32;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int width;
    private final int height;
    private final int maxIterations;
    private final Stopwatch stopwatch = new Stopwatch();

    private MasterWorkers(int width, int height, int maxIterations) throws MPIException {
        this.width = width;
        this.height = height;
        this.maxIterations = maxIterations;
    }

    public static void main(String[] args) throws MPIException {
        int[] sizes = Programs.sizes(
                List.of(MPI.Init(args)), "MasterWorkers [WIDTH [HEIGHT [ITERATIONS]]]", 128, 50_000, 200);
        var program = new MasterWorkers(sizes[0], sizes[1], sizes[2]);
        boolean master = MPI.COMM_WORLD.getRank() == MASTER;
        int[][] image = master ? program.direct() : new int[0][];
        if (!master) program.work();
        program.stopwatch.report("workers");
        MPI.Finalize();
        if (master) Programs.conclude("workers", checksum(image), program.spotCheck(image));
    }

    private int[][] direct() throws MPIException {
        int[][] image = new int[height][];
        int workers = world.getSize() - 1;
        if (workers == 0) {
            Arrays.setAll(image, this::drawRow);
            return image;
        }
        int next = 0;
        for (int worker = 1; worker <= workers; worker++) assign(worker, next++);
        for (int received = 0; received < height; received++) {
            int[] row = new int[width];
            stopwatch.enterLibrary();
            Status status = world.recv(row, width, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
            assign(status.getSource(), next++);
            stopwatch.leaveLibrary();
            image[status.getTag() - 1] = row;
        }
        return image;
    }

    private void assign(int worker, int row) throws MPIException {
        world.send(null, 0, MPI.INT, worker, row < height ? row + 1 : STOP);
    }

    private void work() throws MPIException {
        stopwatch.enterLibrary();
        int tag;
        while ((tag = world.recv(null, 0, MPI.INT, MASTER, MPI.ANY_TAG).getTag()) != STOP) {
            stopwatch.leaveLibrary();
            int[] row = drawRow(tag - 1);
            stopwatch.enterLibrary();
            world.send(row, width, MPI.INT, MASTER, tag);
        }
        stopwatch.leaveLibrary();
    }

    /** How many iterations each point of a row takes to escape. */
    private int[] drawRow(int row) {
        int[] counts = new int[width];
        double imaginary = 2.5 * row / height - 1.25;
        for (int column = 0; column < width; column++) {
            double real = 2.5 * column / width - 2;
            double x = 0;
            double y = 0;
            int count = 0;
            for (; count < maxIterations && x * x + y * y <= 4; count++) {
                double nextX = x * x - y * y + real;
                y = 2 * x * y + imaginary;
                x = nextX;
            }
            counts[column] = count;
        }
        return counts;
    }

    private boolean spotCheck(int[][] image) {
        for (int row = 0; row < height; row += Math.ceilDiv(height, CHECKED_ROWS)) {
            if (!Arrays.equals(image[row], drawRow(row))) return false;
        }
        return true;
    }

    private static long checksum(int[][] image) {
        long sum = 0;
        for (int[] row : image) {
            for (int count : row) sum = 31 * sum + count;
        }
        return sum;
    }
}
