package io.mpit.core.group;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;

/** A graph that every rank knows whole. */
public final class Graph implements Topology {
    private final int[] index;
    private final int[] edges;

    /** The neighbours of rank {@code i} are the edges from {@code index[i - 1]} up to {@code index[i]}. */
    public Graph(int[] index, int[] edges) {
        this.index = index.clone();
        int count = 0;
        for (int end : this.index) {
            if (end < count || end > edges.length) {
                throw new CommException(
                        ErrorClass.ARG,
                        "index " + end + " is not between " + count + " and " + edges.length + " edges");
            }
            count = end;
        }
        this.edges = Arrays.copyOf(edges, count);
        for (int edge : this.edges) requireNode(edge);
    }

    public int size() {
        return index.length;
    }

    public int[] index() {
        return index.clone();
    }

    public int[] edges() {
        return edges.clone();
    }

    @Override
    public int[] sources(int rank) {
        requireNode(rank);
        return Arrays.copyOfRange(edges, rank == 0 ? 0 : index[rank - 1], index[rank]);
    }

    @Override
    public int[] destinations(int rank) {
        return sources(rank);
    }

    private void requireNode(int rank) {
        if (rank < 0 || rank >= index.length) {
            throw new CommException(ErrorClass.RANK, "rank " + rank + " is not in a graph of " + index.length);
        }
    }
}
