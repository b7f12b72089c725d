package io.mpit.core.group;

import static io.mpit.core.group.Topology.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TopologyTest {
    private final Cartesian grid = new Cartesian(new int[] {2, 3, 4}, new boolean[] {false, true, false, true});

    @Test
    void aGridIsRowMajorAndWrapsWherePeriodic() {
        assertThat(grid.coordinates(23)).containsExactly(1, 2, 3);
        assertThat(grid.rankAt(new int[] {1, -1, 2})).isEqualTo(22);
        assertThat(grid.sources(0)).containsExactly(NO_RANK, 12, 8, 4, NO_RANK, 1);
        assertThatThrownBy(() -> grid.rankAt(new int[] {2, 0, 0})).hasMessageContaining("is not periodic");
    }

    @Test
    void subgridsKeepTheirOrder() {
        assertThat(grid.subgridRanks(5, new boolean[] {true, true, false})).containsExactly(1, 5, 9, 13, 17, 21);
        assertThat(grid.subgridRanks(5, new boolean[3])).containsExactly(5);
        assertThat(grid.subgrid(new boolean[] {false, true, true}).periods()).containsExactly(true, false);
    }

    @Test
    void dimensionsAreAsEvenAsCanBe() {
        assertThat(dims(6, 0, 0)).containsExactly(3, 2);
        assertThat(dims(7, 0, 0)).containsExactly(7, 1);
        assertThat(dims(6, 0, 3, 0)).containsExactly(2, 3, 1);
        assertThat(dims(72, 0, 0)).containsExactly(9, 8);
        assertThat(dims(1, 0, 0)).containsExactly(1, 1);
        assertThat(dims(10_000, 0, 0, 0)).containsExactly(25, 20, 20);
        assertThatThrownBy(() -> dims(7, 0, 3, 0)).hasMessage("no grid of 7 ranks has the form [0, 3, 0]");
    }

    @Test
    void aGraphListsEachRanksEdges() {
        Graph graph = new Graph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2, 99});
        assertThat(graph.sources(3)).containsExactly(0, 2);
        assertThatThrownBy(() -> new Graph(new int[] {1}, new int[] {1})).hasMessage("rank 1 is not in a graph of 1");
    }

    private static int[] dims(int ranks, int... dims) {
        Cartesian.createDims(ranks, dims);
        return dims;
    }
}
