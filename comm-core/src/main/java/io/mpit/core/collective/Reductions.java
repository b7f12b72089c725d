package io.mpit.core.collective;

/**
 * Schedules for reduce and reduce-scatter. The input may be the output. Operands are combined in the order of ranks
 * unless the operation is commutative.
 */
final class Reductions {
    /** A longer vector is reduced a segment at a time, which bounds scratch space and keeps it in the cache. */
    private static final long SEGMENT_BYTES = 1 << 20;

    /** With many ranks a segment grows, so that its blocks stay worth sending. */
    private static final long MIN_BLOCK_BYTES = 64 << 10;

    private Reductions() {}

    /** How much of a vector to reduce at a time: a whole number of items. */
    static long segmentBytes(Schedule s, long bytes, long itemBytes) {
        if (bytes <= SEGMENT_BYTES) return bytes;
        return Math.min(bytes, wholeItems(Math.max(SEGMENT_BYTES, s.size() * MIN_BLOCK_BYTES), itemBytes));
    }

    private static long wholeItems(long bytes, long itemBytes) {
        return Math.ceilDiv(bytes, itemBytes) * itemBytes;
    }

    /** The output matters only at the root. */
    static void reduce(
            Schedule s,
            Algorithm algorithm,
            long in,
            long out,
            long bytes,
            long itemBytes,
            boolean commutative,
            int root) {
        long segment = segmentBytes(s, bytes, itemBytes);
        for (long done = 0; done < bytes; done += segment) {
            long length = Math.min(segment, bytes - done);
            long mark = s.scratch(0);
            switch (algorithm) {
                case LINEAR -> linear(s, in + done, out + done, length, root);
                case REDUCE_SCATTER -> scatterThenGather(s, in + done, out + done, length, itemBytes, root);
                default -> binomial(s, in + done, out + done, length, commutative ? root : 0, root);
            }
            s.buffers.releaseScratch(mark);
        }
    }

    private static void linear(Schedule s, long in, long out, long bytes, int root) {
        if (s.rank() == root) {
            combineAll(s, in, out, bytes);
        } else {
            s.send(root, in, bytes);
            s.await();
        }
    }

    /** Reduces up a tree to the rank {@code top}, which hands the result to the root. */
    private static void binomial(Schedule s, long in, long out, long bytes, int top, int root) {
        int node = s.around(-top);
        int span = BinomialTree.span(node, s.size());
        long partial = in;
        if (span > 1) {
            long arrived = s.scratch(bytes);
            long sum = s.rank() == root ? out : s.scratch(bytes);
            for (int child = 1; child < span; child *= 2) {
                s.receive(s.around(child), arrived, bytes);
                s.await();
                s.reduce(partial, arrived, sum, bytes);
                partial = sum;
            }
        }
        if (node != 0) {
            s.send(s.wrap(BinomialTree.parent(node) + top), partial, bytes);
        } else if (top != root) {
            s.send(root, partial, bytes);
        } else {
            s.copy(partial, out, bytes);
        }
        s.await();
        if (top != root && s.rank() == root) s.receive(top, out, bytes);
        s.await();
    }

    /** Every rank does a share of the arithmetic. */
    private static void scatterThenGather(Schedule s, long in, long out, long bytes, long itemBytes, int root) {
        Blocks inBlocks = s.sendBlocks.split(in, bytes, itemBytes, s.size());
        Blocks outBlocks = s.receiveBlocks.split(out, bytes, itemBytes, s.size());
        long ownBytes = inBlocks.bytes(s.rank());
        long own = s.rank() == root ? outBlocks.place(root) : s.scratch(ownBytes);
        scatterDirect(s, inBlocks, own, itemBytes);
        Gathers.linear(s, own, ownBytes, outBlocks, root);
    }

    /** The blocks of the input are consecutive. In place, the output is the start of the input. */
    static void reduceScatter(Schedule s, Algorithm algorithm, Blocks in, long out, long itemBytes) {
        if (algorithm == Algorithm.DIRECT) {
            scatterDirect(s, in, out, itemBytes);
            return;
        }
        long total = in.totalBytes(s.size());
        long whole = s.rank() == 0 ? s.scratch(total) : Buffers.NOWHERE;
        reduce(s, Algorithm.BINOMIAL, in.place(0), whole, total, itemBytes, false, 0);
        scatterLike(s, in, whole, out);
    }

    /** Scatters from rank 0 a vector that has the shape of some consecutive blocks. */
    static void scatterLike(Schedule s, Blocks shape, long whole, long out) {
        long ownBytes = shape.bytes(s.rank());
        if (!shape.isListed()) {
            Scatters.build(s, Algorithm.BINOMIAL, s.receiveBlocks.equal(whole, ownBytes), out, ownBytes, 0);
            return;
        }
        Blocks blocks = s.receiveBlocks.list(s.size());
        for (int i = 0; i < s.size(); i++) blocks.set(i, whole + (shape.place(i) - shape.place(0)), shape.bytes(i));
        Scatters.linear(s, blocks, out, ownBytes, 0);
    }

    /** Each rank sends every other its block, and combines those that it is sent. */
    static void scatterDirect(Schedule s, Blocks in, long out, long itemBytes) {
        long longest = 0;
        for (int i = 0; i < s.size(); i++) longest = Math.max(longest, in.bytes(i));
        long part = wholeItems(Math.ceilDiv(segmentBytes(s, longest * s.size(), itemBytes), s.size()), itemBytes);
        for (long done = 0; done < longest; done += part) {
            long mark = s.scratch(0);
            for (int i = 1; i < s.size(); i++) {
                int peer = s.around(i);
                long length = Math.min(part, in.bytes(peer) - done);
                if (length > 0) s.send(peer, in.place(peer) + done, length);
            }
            long length = Math.min(part, in.bytes(s.rank()) - done);
            if (length > 0) combineAll(s, in.place(s.rank()) + done, out + done, length);
            s.await();
            s.buffers.releaseScratch(mark);
        }
    }

    /** Receives an operand from every other rank, and combines them with its own from left to right. */
    static void combineAll(Schedule s, long own, long out, long bytes) {
        int last = s.size() - 1;
        long slot = Buffers.padded(bytes);
        long slots = s.scratch(last * slot);
        for (int i = 0; i < last; i++) s.receive(i < s.rank() ? i : i + 1, slots + i * slot, bytes);
        s.await();
        long partial = s.rank() == 0 ? own : slots;
        for (int peer = 1; peer <= last; peer++) {
            long operand = peer == s.rank() ? own : slots + (peer < s.rank() ? peer : peer - 1) * slot;
            // The first slot is spent by the first step, and the output may still hold this rank's operand.
            long sum = peer == last ? out : slots;
            s.reduce(partial, operand, sum, bytes);
            partial = sum;
        }
        s.copy(partial, out, bytes);
    }
}
