package io.mpit.core.collective;

import io.mpit.core.group.Cartesian;
import io.mpit.core.group.Topology;

/** A communicator's topology, with this rank's neighbours worked out once. */
final class Neighbours {
    final Topology topology;
    final int[] sources;
    final int[] destinations;
    final boolean isGrid;

    Neighbours(Topology topology, int rank) {
        this.topology = topology;
        sources = topology.sources(rank);
        destinations = topology.destinations(rank);
        isGrid = topology instanceof Cartesian;
    }
}
