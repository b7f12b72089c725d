package io.mpit.core.collective;

/** Schedules for broadcast. */
final class Broadcasts {
    private Broadcasts() {}

    static void build(Schedule s, Algorithm algorithm, long data, long bytes, int root) {
        switch (algorithm) {
            case LINEAR -> linear(s, data, bytes, root);
            case SCATTER_ALLGATHER -> scatterAllGather(s, data, bytes, root);
            default -> binomial(s, data, bytes, root);
        }
        s.await();
    }

    private static void linear(Schedule s, long data, long bytes, int root) {
        if (s.rank() == root) s.sendToOthers(data, bytes);
        else s.receive(root, data, bytes);
    }

    private static void binomial(Schedule s, long data, long bytes, int root) {
        int node = s.around(-root);
        if (node != 0) {
            s.receive(s.wrap(BinomialTree.parent(node) + root), data, bytes);
            s.await();
        }
        int farthest = BinomialTree.farthestChild(node, s.size());
        long source = s.publish(data, bytes, Integer.SIZE - Integer.numberOfLeadingZeros(farthest));
        for (int child = farthest; child > 0; child /= 2) s.send(s.around(child), source, bytes);
    }

    /** No rank sends much more than twice the data, however many ranks there are. */
    private static void scatterAllGather(Schedule s, long data, long bytes, int root) {
        s.requireExactLengths();
        // Whole words, so that no block ends inside an element of an array; the odd bytes go last.
        long words = bytes & -Long.BYTES;
        Blocks blocks = s.receiveBlocks.split(data, words, Long.BYTES, s.size());
        long own = blocks.place(s.rank());
        Scatters.linear(s, blocks, own, blocks.bytes(s.rank()), root);
        AllGathers.ring(s, own, blocks, root);
        if (words < bytes) binomial(s, data + words, bytes - words, root);
    }
}
