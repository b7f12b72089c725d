package io.mpit.core.collective;

/** Schedules for gather. The blocks matter only at the root. */
final class Gathers {
    private Gathers() {}

    static void build(Schedule s, Algorithm algorithm, long own, long bytes, Blocks blocks, int root) {
        if (algorithm == Algorithm.BINOMIAL) binomial(s, own, bytes, blocks, root);
        else linear(s, own, bytes, blocks, root);
    }

    static void linear(Schedule s, long own, long bytes, Blocks blocks, int root) {
        if (s.rank() == root) {
            receiveFromOthers(s, blocks);
            s.copy(own, blocks.place(root), bytes);
        } else {
            s.send(root, own, bytes);
        }
        s.await();
    }

    static void receiveFromOthers(Schedule s, Blocks blocks) {
        for (int peer = 0; peer < s.size(); peer++) {
            if (peer != s.rank()) s.receive(peer, blocks.place(peer), blocks.bytes(peer));
        }
    }

    /** For equal blocks. */
    private static void binomial(Schedule s, long own, long bytes, Blocks blocks, int root) {
        int size = s.size();
        int node = s.around(-root);
        int span = BinomialTree.span(node, size);
        long subtree = span == 1 ? own : s.scratch(span * bytes);
        for (int child = 1; child < span; child *= 2) {
            s.receive(s.around(child), subtree + child * bytes, BinomialTree.span(node + child, size) * bytes);
        }
        s.copy(own, subtree, bytes);
        s.await();
        if (node != 0) {
            s.send(s.wrap(BinomialTree.parent(node) + root), subtree, span * bytes);
            s.await();
        } else {
            unrotate(s, subtree, blocks.place(0), bytes);
        }
    }

    /** Copies equal blocks that start with this rank's into the order of ranks. */
    static void unrotate(Schedule s, long rotated, long ordered, long bytes) {
        long tail = (s.size() - s.rank()) * bytes;
        s.copy(rotated, ordered + s.rank() * bytes, tail);
        s.copy(rotated + tail, ordered, s.rank() * bytes);
    }
}
