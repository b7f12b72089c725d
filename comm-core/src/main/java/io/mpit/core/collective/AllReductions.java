package io.mpit.core.collective;

/**
 * Schedules for allreduce. The input may be the output. Each keeps the order of ranks, and either works out an item on
 * one rank only or brackets it alike on all, so that every rank gets the same bits.
 */
final class AllReductions {
    private AllReductions() {}

    static void build(Schedule s, Algorithm algorithm, long in, long out, long bytes, long itemBytes) {
        long segment = Reductions.segmentBytes(s, bytes, itemBytes);
        for (long done = 0; done < bytes; done += segment) {
            long length = Math.min(segment, bytes - done);
            long mark = s.scratch(0);
            switch (algorithm) {
                case DIRECT -> direct(s, in + done, out + done, length);
                case REDUCE_SCATTER -> scatterThenGather(s, in + done, out + done, length, itemBytes);
                default -> recursive(s, algorithm, in + done, out + done, length, itemBytes);
            }
            s.buffers.releaseScratch(mark);
        }
    }

    private static void direct(Schedule s, long in, long out, long bytes) {
        s.sendToOthers(in, bytes);
        Reductions.combineAll(s, in, out, bytes);
    }

    private static void scatterThenGather(Schedule s, long in, long out, long bytes, long itemBytes) {
        Blocks outBlocks = s.receiveBlocks.split(out, bytes, itemBytes, s.size());
        long own = s.readable(outBlocks.place(s.rank()), outBlocks.bytes(s.rank()));
        Reductions.scatterDirect(s, s.sendBlocks.split(in, bytes, itemBytes, s.size()), own, itemBytes);
        AllGathers.direct(s, own, outBlocks);
    }

    /** Works on a hypercube. Ranks beyond a power of two are shed first: the lowest pair up, and the even one waits. */
    private static void recursive(Schedule s, Algorithm algorithm, long in, long out, long bytes, long itemBytes) {
        int rank = s.rank();
        boolean paired = rank < 2 * pairs(s);
        if (paired && rank % 2 == 0) {
            s.send(rank + 1, in, bytes);
            s.await();
            s.receive(rank + 1, out, bytes);
            s.await();
            return;
        }
        long arrived = s.scratch(bytes);
        long partial = in;
        if (paired) {
            s.receive(rank - 1, arrived, bytes);
            s.await();
            s.reduce(arrived, in, out, bytes);
            partial = out;
        }
        if (algorithm == Algorithm.RECURSIVE_HALVING) halve(s, 1, partial, out, bytes, itemBytes, arrived);
        else doubling(s, partial, out, bytes, arrived);
        if (paired) s.send(rank - 1, out, bytes);
        s.await();
    }

    private static void doubling(Schedule s, long in, long out, long bytes, long arrived) {
        long partial = in;
        for (int bit = 1; bit < Integer.highestOneBit(s.size()); bit *= 2) {
            exchangeAndReduce(s, partner(s, bit), partial, bytes, partial, out, bytes, arrived);
            partial = out;
        }
        s.copy(partial, out, bytes);
    }

    /** Rabenseifner's: partners each take half of what is left, and swap the finished halves on the way back. */
    private static void halve(Schedule s, int bit, long in, long out, long bytes, long itemBytes, long arrived) {
        if (bit == Integer.highestOneBit(s.size())) {
            s.copy(in, out, bytes);
            return;
        }
        int partner = partner(s, bit);
        long lowerBytes = bytes / itemBytes / 2 * itemBytes;
        long kept = s.rank() < partner ? 0 : lowerBytes;
        long keptBytes = s.rank() < partner ? lowerBytes : bytes - lowerBytes;
        long given = lowerBytes - kept;
        exchangeAndReduce(s, partner, in + given, bytes - keptBytes, in + kept, out + kept, keptBytes, arrived);
        halve(s, 2 * bit, out + kept, out + kept, keptBytes, itemBytes, arrived);
        s.send(partner, out + kept, keptBytes);
        s.receive(partner, out + given, bytes - keptBytes);
        s.await();
    }

    private static void exchangeAndReduce(
            Schedule s, int partner, long given, long givenBytes, long kept, long out, long keptBytes, long arrived) {
        s.send(partner, given, givenBytes);
        s.receive(partner, arrived, keptBytes);
        s.await();
        if (partner < s.rank()) s.reduce(arrived, kept, out, keptBytes);
        else s.reduce(kept, arrived, out, keptBytes);
    }

    private static int pairs(Schedule s) {
        return s.size() - Integer.highestOneBit(s.size());
    }

    /** The rank at the corner of the hypercube that differs from this rank's in one bit. */
    private static int partner(Schedule s, int bit) {
        int pairs = pairs(s);
        int corner = (s.rank() < 2 * pairs ? s.rank() / 2 : s.rank() - pairs) ^ bit;
        return corner < pairs ? 2 * corner + 1 : corner + pairs;
    }
}
