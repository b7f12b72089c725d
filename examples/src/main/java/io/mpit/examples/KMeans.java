package io.mpit.examples;

import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Clusters points by Lloyd's algorithm. Each rank holds a share of the points, and one {@code allReduce} a step gives
 * all of them the new centres. Coordinates are whole numbers, so the sums are exact and the answer is the same on any
 * number of ranks. Rank 0 checks it against a run over all the points.
 */
public final class KMeans {
    private static final int DIMENSIONS = 4;
    private static final int SPACE = 10_000;
    private static final int SPREAD = 3_000;

    /** A cluster's totals are the sum of each coordinate and then the number of its points. */
    private static final int TOTALS = DIMENSIONS + 1;

    /** Turns one rank's totals into those of all points. */
    private interface Combiner {
        void combine(long[] totals) throws MPIException;
    }

    private KMeans() {}

    public static void main(String[] args) throws MPIException {
        int[] sizes = Programs.sizes(List.of(MPI.Init(args)), "KMeans [POINTS [CLUSTERS [STEPS]]]", 200_000, 16, 100);
        long total = sizes[0];
        int clusters = sizes[1];
        int steps = sizes[2];
        Programs.require(clusters <= total, "CLUSTERS must be at most POINTS");

        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int[] points = makePoints(total * rank / world.getSize(), total * (rank + 1) / world.getSize(), clusters);
        int[] firstCentres = rank == 0 ? makePoints(0, clusters, clusters) : new int[clusters * DIMENSIONS];
        world.bcast(firstCentres, firstCentres.length, MPI.INT, 0);

        Stopwatch stopwatch = new Stopwatch();
        int[] centres = cluster(points, firstCentres, steps, totals -> {
            stopwatch.enterLibrary();
            world.allReduce(totals, totals.length, MPI.LONG, MPI.SUM);
            stopwatch.leaveLibrary();
        });
        stopwatch.report("kmeans");
        MPI.Finalize();

        if (rank == 0) {
            int[] alone = cluster(makePoints(0, total, clusters), firstCentres, steps, _ -> {});
            Programs.conclude("kmeans", Arrays.hashCode(centres), Arrays.equals(centres, alone));
        }
    }

    /** Points {@code first} up to {@code end}, each scattered around one of some hidden centres. */
    private static int[] makePoints(long first, long end, int clusters) {
        int[] points = new int[Math.toIntExact((end - first) * DIMENSIONS)];
        for (int i = 0; i < points.length; i++) {
            long hidden = Programs.scramble(-1 - first - i / DIMENSIONS) % clusters;
            long centre = Programs.scramble(hidden * DIMENSIONS + i % DIMENSIONS) % SPACE;
            points[i] = (int) (centre + SPREAD * Programs.fraction(first * DIMENSIONS + i));
        }
        return points;
    }

    private static int[] cluster(int[] points, int[] firstCentres, int steps, Combiner combiner) throws MPIException {
        int[] centres = firstCentres.clone();
        boolean moved = true;
        for (int step = 0; step < steps && moved; step++) {
            long[] totals = new long[centres.length / DIMENSIONS * TOTALS];
            for (int point = 0; point < points.length; point += DIMENSIONS) {
                int cluster = nearest(points, point, centres);
                for (int d = 0; d < DIMENSIONS; d++) totals[cluster * TOTALS + d] += points[point + d];
                totals[cluster * TOTALS + DIMENSIONS]++;
            }
            combiner.combine(totals);
            moved = moveToMeans(centres, totals);
        }
        return centres;
    }

    private static int nearest(int[] points, int point, int[] centres) {
        int nearest = 0;
        long least = Long.MAX_VALUE;
        for (int cluster = 0; cluster < centres.length / DIMENSIONS; cluster++) {
            long squared = 0;
            for (int d = 0; d < DIMENSIONS; d++) {
                int gap = points[point + d] - centres[cluster * DIMENSIONS + d];
                squared += (long) gap * gap;
            }
            if (squared < least) {
                least = squared;
                nearest = cluster;
            }
        }
        return nearest;
    }

    /** Returns whether any centre moved. One that has no points stays where it is. */
    private static boolean moveToMeans(int[] centres, long[] totals) {
        int[] before = centres.clone();
        for (int cluster = 0; cluster < centres.length / DIMENSIONS; cluster++) {
            long members = totals[cluster * TOTALS + DIMENSIONS];
            for (int d = 0; d < DIMENSIONS && members > 0; d++) {
                centres[cluster * DIMENSIONS + d] = (int) (totals[cluster * TOTALS + d] / members);
            }
        }
        return !Arrays.equals(before, centres);
    }
}
