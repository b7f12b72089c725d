package io.mpit.system.mpi;

import static mpi.MPI.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.system.mpi.Form.Data;
import java.util.List;
import mpi.CartComm;
import mpi.CartParms;
import mpi.Comm;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;

/** Grids, graphs and the neighbourhood collectives, on four ranks. */
final class TopologyChecks extends Checks {
    @Check
    void dimensionsAreFilledInPlace() throws MPIException {
        int[] dims = {0, 2, 0};
        CartComm.createDims(24, dims);
        assertThat(dims).containsExactly(4, 2, 3);
        fails(MPI.ERR_DIMS, () -> CartComm.createDims(6, new int[] {0, 5}));
    }

    @Check
    void aGridKnowsItsShape() throws MPIException {
        CartComm made = world.createCart(new int[] {2, 2}, new boolean[] {false, true}, true);
        CartComm started = made.iDup();
        started.getRequest().waitFor();
        for (CartComm grid : List.of(made, started, made.dup(), made.clone(), made.dupWithInfo(MPI.INFO_NULL))) {
            CartParms shape = grid.getTopo();
            assertThat(grid.getTopology()).isEqualTo(MPI.CART);
            assertThat(ints(shape.getDimCount(), shape::getDim)).containsExactly(2, 2);
            assertThat(ints(2, shape::getCoord)).containsExactly(rank / 2, rank % 2);
            assertThat(List.of(shape.getPeriod(0), shape.getPeriod(1))).containsExactly(false, true);
        }
        assertThat(made.getCoords(2)).containsExactly(1, 0);
        assertThat(made.getRank(new int[] {1, -1})).isEqualTo(3);
        ShiftParms down = made.shift(0, 1);
        assertThat(down.getRankSource()).isEqualTo(rank < 2 ? MPI.PROC_NULL : rank - 2);
        assertThat(down.getRankDest()).isEqualTo(rank < 2 ? rank + 2 : MPI.PROC_NULL);
        assertThat(made.map(new int[] {3}, new boolean[1])).isEqualTo(rank < 3 ? rank : MPI.UNDEFINED);

        CartComm column = made.sub(new boolean[] {true, false});
        assertThat(List.of(column.getSize(), column.getRank())).containsExactly(2, rank / 2);
        assertThat(made.sub(new boolean[4]).getTopo().getDimCount()).isZero();
        assertThat(world.createCart(new int[0], new boolean[0], false).isNull()).isEqualTo(rank > 0);
        assertThat(List.of(world.getTopology(), made.split(0, 0).getTopology())).containsOnly(MPI.UNDEFINED);
        fails(MPI.ERR_RANK, () -> made.getCoords(4));
        fails(MPI.ERR_ARG, () -> made.getRank(new int[] {2, 0}));
    }

    @Check
    void aGraphKnowsItsEdges() throws MPIException {
        int[] index = {2, 3, 4};
        int[] edges = {1, 2, 0, 0};
        GraphComm made = world.createGraph(index, edges, false);
        assertThat(made.isNull()).isEqualTo(rank == 3);
        if (made.isNull()) return;
        GraphComm started = made.iDup();
        started.getRequest().waitFor();
        for (GraphComm graph : List.of(made, started, made.dup(), made.clone(), made.dupWithInfo(MPI.INFO_NULL))) {
            GraphParms shape = graph.getDims();
            assertThat(graph.getTopology()).isEqualTo(MPI.GRAPH);
            assertThat(ints(shape.getIndexCount(), shape::getIndex)).isEqualTo(index);
            assertThat(ints(shape.getEdgeCount(), shape::getEdge)).isEqualTo(edges);
        }
        assertThat(made.getNeighbors(0)).containsExactly(1, 2);
        assertThat(made.map(new int[] {1, 2}, new int[] {1, 0})).isEqualTo(rank < 2 ? rank : MPI.UNDEFINED);
        fails(MPI.ERR_RANK, () -> made.getNeighbors(3));
        fails(MPI.ERR_TOPOLOGY, made::getDistGraphNeighbors);
    }

    @Check
    void distributedGraphsFormARing() throws MPIException {
        int[] from = {previous};
        int[] to = {next};
        int[] one = {1};
        // Each rank names the edge that leaves its successor.
        int[] beyond = {(rank + 2) % size};
        assertRing(world.createDistGraph(to, one, beyond, MPI.INFO_NULL, false), false);
        assertRing(world.createDistGraph(to, one, beyond, new int[] {next + 10}, MPI.INFO_NULL, false), true);
        assertRing(world.createDistGraphAdjacent(from, to, MPI.INFO_NULL, false), false);
        assertRing(
                world.createDistGraphAdjacent(
                        from, new int[] {previous + 10}, to, new int[] {rank + 10}, MPI.INFO_NULL, false),
                true);
    }

    private void assertRing(GraphComm ring, boolean weighted) throws MPIException {
        DistGraphNeighbors own = ring.getDistGraphNeighbors();
        assertThat(ring.getTopology()).isEqualTo(MPI.DIST_GRAPH);
        assertThat(ints(own.getInDegree(), own::getSource)).containsExactly(previous);
        assertThat(ints(own.getOutDegree(), own::getDestination)).containsExactly(next);
        assertThat(own.isWeighted()).isEqualTo(weighted);
        if (weighted) {
            assertThat(List.of(own.getSourceWeight(0), own.getDestinationWeight(0)))
                    .containsExactly(previous + 10, rank + 10);
        }
        fails(MPI.ERR_TOPOLOGY, ring::getDims);
    }

    @Check
    void neighboursExchangeData() throws MPIException {
        Comm ring = world.createCart(new int[] {size}, new boolean[] {true}, false);
        int[] ones = {1, 1};
        int[] swapped = {1, 0};
        for (Form form : Form.values()) {
            Data out = new Data(new int[] {10 * rank, 10 * rank + 1});
            Data in = new Data(new int[2]);
            form.call(ring, "neighborAllGather", out, 1, INT, in, 1, INT);
            assertThat(in.values()).containsExactly(10 * previous, 10 * next);
            form.call(ring, "neighborAllGatherv", out, 1, INT, in, ones, swapped, INT);
            assertThat(in.values()).containsExactly(10 * next, 10 * previous);
            form.call(ring, "neighborAllToAll", out, 1, INT, in, 1, INT);
            assertThat(in.values()).containsExactly(10 * previous + 1, 10 * next);
            form.call(ring, "neighborAllToAllv", out, ones, swapped, INT, in, ones, new int[] {0, 1}, INT);
            assertThat(in.values()).containsExactly(10 * previous, 10 * next + 1);
            fails(MPI.ERR_TOPOLOGY, () -> form.call(world, "neighborAllGather", out, 1, INT, in, 1, INT));
        }
    }
}
