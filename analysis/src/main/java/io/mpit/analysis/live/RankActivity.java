package io.mpit.analysis.live;

import io.mpit.analysis.hang.Wait;
import java.util.Map;

/**
 * What one rank did over an interval, and what it is doing at its end.
 *
 * @param state such as {@code computing}, {@code waiting} or {@code stopped}
 * @param operation the call that it is in, or empty
 * @param waitShares the part of the interval, from 0 to 1, that it waited for each cause
 * @param awaitedRank the rank that it waited for longest, or -1
 * @param cores the CPU time of the process over the interval's length
 */
public record RankActivity(
        int rank,
        long pid,
        String state,
        String operation,
        Map<Wait.Cause, Double> waitShares,
        int awaitedRank,
        Flow sent,
        Flow received,
        long posted,
        long unexpected,
        double cores,
        long heapBytes) {

    /** Point-to-point traffic in one direction. */
    public record Flow(double messagesPerSecond, double bytesPerSecond) {}

    /** The part of the interval that it waited, for whatever cause. */
    public double waitShare() {
        return Math.min(
                1, waitShares.values().stream().mapToDouble(share -> share).sum());
    }
}
