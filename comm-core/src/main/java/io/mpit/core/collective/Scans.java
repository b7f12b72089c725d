package io.mpit.core.collective;

/** Schedules for scans. The input may be the output. An exclusive scan leaves rank 0's output alone. */
final class Scans {
    private Scans() {}

    static void build(
            Schedule s, Algorithm algorithm, long in, long out, long bytes, long itemBytes, boolean exclusive) {
        long segment = Reductions.segmentBytes(s, bytes, itemBytes);
        long arrived = s.scratch(segment);
        long spare = exclusive ? s.scratch(segment) : Buffers.NOWHERE;
        for (long done = 0; done < bytes; done += segment) {
            long length = Math.min(segment, bytes - done);
            long inclusive = exclusive ? spare : out + done;
            if (algorithm == Algorithm.LINEAR) chain(s, in + done, inclusive, out + done, length, arrived);
            else doubling(s, in + done, inclusive, out + done, length, arrived);
            if (s.rank() == 0 && !exclusive) s.copy(in + done, out + done, length);
            s.await();
        }
    }

    // In both, the inclusive result goes to its own place. Where that is not the output, the scan is exclusive.

    private static void chain(Schedule s, long in, long inclusive, long out, long bytes, long arrived) {
        int rank = s.rank();
        boolean isLast = rank == s.size() - 1;
        if (rank > 0) {
            s.receive(rank - 1, arrived, bytes);
            s.await();
            if (!isLast || inclusive == out) s.reduce(arrived, in, inclusive, bytes);
        }
        if (!isLast) s.send(rank + 1, rank == 0 ? in : inclusive, bytes);
        if (rank > 0 && inclusive != out) s.copy(arrived, out, bytes);
    }

    private static void doubling(Schedule s, long in, long inclusive, long out, long bytes, long arrived) {
        int rank = s.rank();
        long partial = in;
        for (int distance = 1; distance < s.size(); distance *= 2) {
            if (rank + distance < s.size()) s.send(rank + distance, partial, bytes);
            if (rank < distance) continue;
            s.receive(rank - distance, arrived, bytes);
            s.await();
            if (inclusive == out || rank + 2 * distance < s.size()) s.reduce(arrived, partial, inclusive, bytes);
            partial = inclusive;
            if (inclusive == out) continue;
            if (distance == 1) s.copy(arrived, out, bytes);
            else s.reduce(arrived, out, out, bytes);
        }
    }
}
