package io.mpit.core.collective;

import static io.mpit.core.collective.Calls.assertFails;
import static io.mpit.core.collective.Calls.finish;
import static io.mpit.core.collective.Calls.gathered;
import static io.mpit.core.data.Datatype.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.core.Communicator;
import io.mpit.core.Ranks;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Cartesian;
import io.mpit.core.group.DistributedGraph;
import io.mpit.core.group.Graph;
import io.mpit.core.group.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NeighbourhoodTest {
    private static final int UNTOUCHED = -1;

    /** Periodic dimensions of one and two ranks have the same neighbour on both sides. */
    @Test
    void inAGridWhatIsSentDownArrivesFromAbove() {
        List<Cartesian> grids = List.of(
                new Cartesian(new int[] {2, 3}, new boolean[] {true, false}),
                new Cartesian(new int[] {1, 5}, new boolean[] {true, true}),
                new Cartesian(new int[] {3, 1, 2}, new boolean[] {true, false, false}));
        Ranks.run(6, world -> {
            for (Cartesian grid : grids) {
                Communicator made = Communicators.createCartesian(world, grid);
                assertThat(made == null).isEqualTo(world.rank() >= grid.size());
                if (made == null) continue;
                int[] sources = grid.sources(made.rank());
                int[] sides = IntStream.range(0, sources.length).map(i -> i ^ 1).toArray();
                checkAllForms(Communicators.dup(made), sources, sides);
            }
        });
    }

    @Test
    void aGridIsCutIntoSubgrids() {
        Ranks.run(6, world -> {
            Communicator grid =
                    Communicators.createCartesian(world, new Cartesian(new int[] {2, 3}, new boolean[] {true, false}));
            int rank = world.rank();
            Communicator column = Communicators.subgrid(grid, new boolean[] {true, false});
            assertThat(gathered(column, rank)).containsExactly(rank % 3, rank % 3 + 3);
            assertThat(((Cartesian) column.collectives().topology()).periods()).containsExactly(true);
            assertThat(gathered(Communicators.subgrid(grid, new boolean[2]), rank))
                    .containsExactly(rank);

            assertFails(ErrorClass.TOPOLOGY, () -> Communicators.subgrid(world, new boolean[2]));
            assertFails(ErrorClass.TOPOLOGY, () -> world.collectives().neighborAllGather(null, 0, INT, null, 0, INT));
            assertFails(
                    ErrorClass.ARG,
                    () -> Communicators.createCartesian(world, new Cartesian(new int[] {7}, new boolean[1])));
        });
    }

    @Test
    void graphsMayRepeatEdgesAndLeaveRanksAlone() {
        Graph graph = new Graph(new int[] {3, 5, 7, 7}, new int[] {1, 2, 1, 0, 0, 2, 0});
        int[][] blockAtSource = {{0, 1, 1}, {0, 2}, {0, 1}, {}};
        Ranks.run(
                4,
                world -> checkAllForms(
                        Communicators.createGraph(world, graph),
                        graph.sources(world.rank()),
                        blockAtSource[world.rank()]));
    }

    @Test
    void edgesOfADistributedGraphReachTheRanksAtTheirEnds() {
        Ranks.run(3, world -> {
            int rank = world.rank();
            Communicator made = rank == 2
                    ? Communicators.createDistGraph(
                            world, new int[] {0, 1}, new int[] {2, 1}, new int[] {2, 1, 2}, new int[] {5, 6, 7})
                    : Communicators.createDistGraph(world, new int[0], new int[0], new int[0], new int[0]);
            DistributedGraph own = (DistributedGraph) made.collectives().topology();
            assertThat(own.destinations(rank)).isEqualTo(new int[][] {{2, 1}, {2}, {}}[rank]);
            assertThat(own.destinationWeights()).isEqualTo(new int[][] {{5, 6}, {7}, {}}[rank]);
            assertThat(own.sourceWeights()).isEqualTo(new int[][] {{}, {6}, {5, 7}}[rank]);
            checkAllForms(made, new int[][] {{}, {0}, {0, 1}}[rank], new int[][] {{}, {1}, {0, 0}}[rank]);

            assertFails(
                    ErrorClass.RANK,
                    () -> Communicators.createDistGraphAdjacent(
                            world, new DistributedGraph(new int[] {3}, null, new int[0], null)));
            assertFails(
                    ErrorClass.ARG,
                    () -> Communicators.createDistGraph(world, new int[] {0}, new int[] {2}, new int[] {1}, null));
        });
    }

    /** Rank r's block b holds 10 r + b. The v forms receive in reverse order, and are started, not run. */
    private static void checkAllForms(Communicator communicator, int[] sources, int[] blockAtSource) {
        Collectives collectives = communicator.collectives();
        int in = sources.length;
        int out = collectives.topology().destinations(communicator.rank()).length;
        int[] blocks = IntStream.range(0, Math.max(1, out))
                .map(b -> 10 * communicator.rank() + b)
                .toArray();
        int[] ones = IntStream.generate(() -> 1).limit(in + out).toArray();
        int[] forwards = IntStream.range(0, out).toArray();
        int[] backwards = IntStream.range(0, in).map(i -> in - 1 - i).toArray();
        int[][] results = new int[4][in];
        for (int[] result : results) Arrays.fill(result, UNTOUCHED);

        collectives.neighborAllGather(blocks, 1, INT, results[0], 1, INT).run();
        collectives.neighborAllToAll(blocks, 1, INT, results[1], 1, INT).run();
        finish(
                communicator,
                collectives
                        .neighborAllGatherv(blocks, 1, INT, results[2], ones, backwards, INT)
                        .start());
        finish(
                communicator,
                collectives
                        .neighborAllToAllv(blocks, ones, forwards, INT, results[3], ones, backwards, INT)
                        .start());

        for (int i = 0; i < in; i++) {
            int first = sources[i] == Topology.NO_RANK ? UNTOUCHED : 10 * sources[i];
            int own = sources[i] == Topology.NO_RANK ? UNTOUCHED : first + blockAtSource[i];
            assertThat(new int[] {results[0][i], results[1][i], results[2][backwards[i]], results[3][backwards[i]]})
                    .containsExactly(first, own, first, own);
        }
    }
}
