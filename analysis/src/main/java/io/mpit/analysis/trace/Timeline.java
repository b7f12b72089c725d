package io.mpit.analysis.trace;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What each rank was doing, in at most 512 bins of equal length. The bins widen as the trace turns out longer. */
public final class Timeline {
    private static final int MAX_BINS = 512;

    /** By rank; null for one with no trace. */
    private final @Nullable Row[] rows;

    private int binShift;
    private long endNanos;

    /** Nanoseconds in each bin, summed over threads. Each includes the next. */
    private static final class Row {
        final long[] recorded = new long[MAX_BINS];
        final long[] inCalls = new long[MAX_BINS];
        final long[] waiting = new long[MAX_BINS];
    }

    /**
     * How a rank spent one bin. The parts add up to the time that was recorded, which is less than the bin where
     * recording was off. The calls of several threads are added together, up to the length of the bin.
     *
     * @param workingNanos in the library, and not in a wait state
     */
    public record Bin(long computingNanos, long workingNanos, long waitingNanos) {}

    Timeline(int ranks) {
        rows = new Row[ranks];
    }

    public int ranks() {
        return rows.length;
    }

    public int bins() {
        return (int) Math.ceilDiv(endNanos, binNanos());
    }

    public long binNanos() {
        return 1L << binShift;
    }

    public Bin bin(int rank, int index) {
        Row row = rows[rank];
        if (row == null) return new Bin(0, 0, 0);
        long inCalls = Math.clamp(row.inCalls[index], 0, row.recorded[index]);
        long waiting = Math.clamp(row.waiting[index], 0, inCalls);
        return new Bin(row.recorded[index] - inCalls, inCalls - waiting, waiting);
    }

    void addRecorded(int rank, long fromNanos, long toNanos) {
        add(row(rank).recorded, fromNanos, toNanos);
    }

    void addCall(int rank, long fromNanos, long toNanos) {
        add(row(rank).inCalls, fromNanos, toNanos);
    }

    void addWait(int rank, long fromNanos, long toNanos) {
        add(row(rank).waiting, fromNanos, toNanos);
    }

    private Row row(int rank) {
        Row row = rows[rank];
        if (row == null) {
            row = new Row();
            rows[rank] = row;
        }
        return row;
    }

    private void add(long[] bins, long fromNanos, long toNanos) {
        endNanos = Math.max(endNanos, toNanos);
        while (endNanos >> binShift >= MAX_BINS) widenBins();
        for (long at = fromNanos; at < toNanos; ) {
            long bin = at >> binShift;
            long until = Math.min(toNanos, (bin + 1) << binShift);
            bins[(int) bin] += until - at;
            at = until;
        }
    }

    private void widenBins() {
        binShift++;
        for (Row row : rows) {
            if (row == null) continue;
            halve(row.recorded);
            halve(row.inCalls);
            halve(row.waiting);
        }
    }

    private static void halve(long[] bins) {
        for (int i = 0; i < MAX_BINS / 2; i++) bins[i] = bins[2 * i] + bins[2 * i + 1];
        Arrays.fill(bins, MAX_BINS / 2, MAX_BINS, 0);
    }
}
