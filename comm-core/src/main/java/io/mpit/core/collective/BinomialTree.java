package io.mpit.core.collective;

/**
 * The shape of a binomial tree. A node is a rank's distance after the root. The children of a node are {@code node +
 * 1, node + 2, node + 4} and so on, below {@code node + span}, so each subtree is a range of consecutive nodes.
 */
public final class BinomialTree {
    private BinomialTree() {}

    public static int parent(int node) {
        return node & (node - 1);
    }

    /** The number of nodes in a node's subtree, itself included. */
    public static int span(int node, int size) {
        return node == 0 ? size : Math.min(Integer.lowestOneBit(node), size - node);
    }

    /** The distance to the child with the largest subtree, or 0 for a leaf. */
    static int farthestChild(int node, int size) {
        return Integer.highestOneBit(span(node, size) - 1);
    }
}
