package io.mpit.core.group;

/** Which ranks of a communicator are neighbours. It is immutable. */
public sealed interface Topology permits Cartesian, Graph, DistributedGraph {
    /** The neighbour beyond the edge of a grid: {@code MPI_PROC_NULL}. */
    int NO_RANK = -2;

    /** The ranks that {@code rank} receives from in a neighbourhood collective, in the order of its blocks. */
    int[] sources(int rank);

    /** The ranks that {@code rank} sends to, in the order of its blocks. */
    int[] destinations(int rank);
}
