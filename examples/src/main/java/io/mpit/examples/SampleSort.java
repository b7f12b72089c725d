package io.mpit.examples;

import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Sorts keys that are spread over the ranks, by regular sampling. Each rank sorts its own keys; samples from all ranks
 * choose the splitters; one all-to-all moves every key to the rank that owns its range, which merges what it gets.
 */
public final class SampleSort {
    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int ranks = world.getSize();
    private final Stopwatch stopwatch = new Stopwatch();

    private SampleSort() throws MPIException {}

    public static void main(String[] args) throws MPIException {
        int[] sizes = Programs.sizes(List.of(MPI.Init(args)), "SampleSort [KEYS [ROUNDS]]", 1_000_000, 20);
        int total = sizes[0];
        Programs.require(total >= MPI.COMM_WORLD.getSize(), "KEYS must be at least the number of ranks");

        var program = new SampleSort();
        long[] keys = {};
        long[] sorted = {};
        for (int round = 0; round < sizes[1]; round++) {
            keys = program.makeKeys(total, round);
            sorted = program.sort(keys);
        }
        program.stopwatch.report("sort");
        long checksum = program.checksum(sorted);
        boolean right = program.isSorted(sorted) && program.sum(keys) == program.sum(sorted);
        MPI.Finalize();
        if (program.rank == 0) Programs.conclude("sort", checksum, right);
    }

    private long[] makeKeys(long total, int round) {
        long first = total * rank / ranks;
        long[] keys = new long[(int) (total * (rank + 1) / ranks - first)];
        for (int i = 0; i < keys.length; i++) keys[i] = Programs.scramble(round * total + first + i);
        return keys;
    }

    private long[] sort(long[] keys) throws MPIException {
        Arrays.sort(keys);
        int[] sendCounts = countByOwner(keys, chooseSplitters(keys));
        int[] receiveCounts = new int[ranks];
        stopwatch.enterLibrary();
        world.allToAll(sendCounts, 1, MPI.INT, receiveCounts, 1, MPI.INT);
        stopwatch.leaveLibrary();

        int[] sendOffsets = offsets(sendCounts);
        int[] receiveOffsets = offsets(receiveCounts);
        long[] runs = new long[receiveOffsets[ranks]];
        stopwatch.enterLibrary();
        world.allToAllv(keys, sendCounts, sendOffsets, MPI.LONG, runs, receiveCounts, receiveOffsets, MPI.LONG);
        stopwatch.leaveLibrary();
        return merge(runs, receiveOffsets);
    }

    /** Entry {@code r} is the least key that belongs to rank {@code r + 1}. */
    private long[] chooseSplitters(long[] sortedKeys) throws MPIException {
        long[] samples = new long[ranks * ranks];
        for (int i = 0; i < ranks; i++) {
            samples[rank * ranks + i] = sortedKeys[(int) ((long) sortedKeys.length * i / ranks)];
        }
        stopwatch.enterLibrary();
        world.allGather(samples, ranks, MPI.LONG);
        stopwatch.leaveLibrary();
        Arrays.sort(samples);
        long[] splitters = new long[ranks - 1];
        for (int i = 0; i < splitters.length; i++) splitters[i] = samples[(i + 1) * ranks];
        return splitters;
    }

    private int[] countByOwner(long[] sortedKeys, long[] splitters) {
        int[] counts = new int[ranks];
        int owner = 0;
        for (long key : sortedKeys) {
            while (owner < splitters.length && key >= splitters[owner]) owner++;
            counts[owner]++;
        }
        return counts;
    }

    /** Where each block starts, and then where the last one ends. */
    private static int[] offsets(int[] counts) {
        int[] offsets = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) offsets[i + 1] = offsets[i] + counts[i];
        return offsets;
    }

    /** Merges neighbouring sorted runs in pairs, until one is left. */
    private long[] merge(long[] runs, int[] offsets) {
        long[] from = runs;
        long[] to = new long[runs.length];
        for (int width = 1; width < ranks; width *= 2) {
            for (int run = 0; run < ranks; run += 2 * width) {
                int middle = offsets[Math.min(run + width, ranks)];
                int end = offsets[Math.min(run + 2 * width, ranks)];
                for (int left = offsets[run], right = middle, i = left; i < end; i++) {
                    to[i] = right == end || (left < middle && from[left] <= from[right]) ? from[left++] : from[right++];
                }
            }
            long[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    /** Weighs each key by its place in the whole order, so the result is the same on any number of ranks. */
    private long checksum(long[] sorted) throws MPIException {
        long[] end = {sorted.length};
        world.scan(end, 1, MPI.LONG, MPI.SUM);
        long[] sum = {0};
        for (int i = 0; i < sorted.length; i++) sum[0] += sorted[i] * (end[0] - sorted.length + i + 1);
        world.allReduce(sum, 1, MPI.LONG, MPI.SUM);
        return sum[0];
    }

    private boolean isSorted(long[] keys) throws MPIException {
        long[] largestBefore = {keys.length == 0 ? 0 : keys[keys.length - 1]};
        world.exScan(largestBefore, 1, MPI.LONG, MPI.MAX);
        long previous = rank == 0 ? 0 : largestBefore[0];
        boolean[] sorted = {true};
        for (long key : keys) {
            sorted[0] &= previous <= key;
            previous = key;
        }
        world.allReduce(sorted, 1, MPI.BOOLEAN, MPI.LAND);
        return sorted[0];
    }

    private long sum(long[] keys) throws MPIException {
        long[] sum = {Arrays.stream(keys).sum()};
        world.allReduce(sum, 1, MPI.LONG, MPI.SUM);
        return sum[0];
    }
}
