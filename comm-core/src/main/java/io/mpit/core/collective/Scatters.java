package io.mpit.core.collective;

/** Schedules for scatter. The blocks matter only at the root. */
final class Scatters {
    private Scatters() {}

    static void build(Schedule s, Algorithm algorithm, Blocks blocks, long own, long bytes, int root) {
        if (algorithm == Algorithm.BINOMIAL) binomial(s, blocks, own, bytes, root);
        else linear(s, blocks, own, bytes, root);
    }

    static void linear(Schedule s, Blocks blocks, long own, long bytes, int root) {
        if (s.rank() == root) {
            sendToOthers(s, blocks);
            s.copy(blocks.place(root), own, blocks.bytes(root));
        } else {
            s.receive(root, own, bytes);
        }
        s.await();
    }

    static void sendToOthers(Schedule s, Blocks blocks) {
        for (int peer = 0; peer < s.size(); peer++) {
            if (peer != s.rank()) s.send(peer, blocks.place(peer), blocks.bytes(peer));
        }
    }

    /** For equal blocks. */
    private static void binomial(Schedule s, Blocks blocks, long own, long ownBytes, int root) {
        int size = s.size();
        int node = s.around(-root);
        int span = BinomialTree.span(node, size);
        long bytes = node == 0 ? blocks.bytes(root) : ownBytes;
        long subtree = span == 1 ? own : s.scratch(span * bytes);
        if (node != 0) {
            s.receive(s.wrap(BinomialTree.parent(node) + root), subtree, span * bytes);
            s.await();
        } else {
            rotate(s, blocks.place(0), subtree, bytes);
        }
        for (int child = BinomialTree.farthestChild(node, size); child > 0; child /= 2) {
            s.send(s.around(child), subtree + child * bytes, BinomialTree.span(node + child, size) * bytes);
        }
        s.copy(node == 0 ? blocks.place(root) : subtree, own, bytes);
        s.await();
    }

    /** Copies equal blocks from the order of ranks into one that starts with this rank's. */
    static void rotate(Schedule s, long ordered, long rotated, long bytes) {
        long tail = (s.size() - s.rank()) * bytes;
        s.copy(ordered + s.rank() * bytes, rotated, tail);
        s.copy(ordered, rotated + tail, s.rank() * bytes);
    }
}
