package io.mpit.exporters.html;

import io.mpit.analysis.profile.JobProfile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The traffic matrix at a size that a page can draw.
 *
 * @param block how many ranks one row or column stands for
 * @param side how many rows and columns there are
 * @param cells for each cell that is not empty: row, column, messages, bytes, nanoseconds waited
 */
record HeatMap(int block, int side, List<long[]> cells) {
    private static final int LARGEST_SIDE = 256;

    static HeatMap of(int ranks, List<JobProfile.Pair> pairs) {
        int block = Math.ceilDiv(ranks, LARGEST_SIDE);
        Map<Integer, long[]> cells = new TreeMap<>();
        for (JobProfile.Pair pair : pairs) {
            int row = pair.from() / block;
            int column = pair.to() / block;
            long[] cell = cells.computeIfAbsent(row * LARGEST_SIDE + column, _ -> new long[] {row, column, 0, 0, 0});
            cell[2] += pair.messages();
            cell[3] += pair.bytes();
            cell[4] += pair.waitNanos();
        }
        return new HeatMap(block, Math.ceilDiv(ranks, block), List.copyOf(cells.values()));
    }
}
