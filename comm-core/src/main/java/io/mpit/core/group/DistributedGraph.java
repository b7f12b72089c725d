package io.mpit.core.group;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One rank's own edges of a directed graph. It knows no other rank's, so it ignores the rank that it is asked about. */
public final class DistributedGraph implements Topology {
    private final int[] sources;
    private final int[] sourceWeights;
    private final int[] destinations;
    private final int[] destinationWeights;
    private final boolean weighted;

    /** An unweighted graph has null weights, which read as 1. */
    public DistributedGraph(
            int[] sources, int @Nullable [] sourceWeights, int[] destinations, int @Nullable [] destinationWeights) {
        this.sources = sources.clone();
        this.sourceWeights = weights(sourceWeights, sources.length);
        this.destinations = destinations.clone();
        this.destinationWeights = weights(destinationWeights, destinations.length);
        weighted = sourceWeights != null || destinationWeights != null;
    }

    /** A checked copy of the weights of so many edges. */
    public static int[] weights(int @Nullable [] given, int edges) {
        if (given != null && given.length < edges) {
            throw new CommException(ErrorClass.ARG, edges + " edges have only " + given.length + " weights");
        }
        int[] weights = new int[edges];
        Arrays.setAll(weights, i -> given == null ? 1 : given[i]);
        for (int weight : weights) {
            if (weight < 0) throw new CommException(ErrorClass.ARG, "weight " + weight + " is negative");
        }
        return weights;
    }

    public boolean isWeighted() {
        return weighted;
    }

    @Override
    public int[] sources(int rank) {
        return sources.clone();
    }

    public int[] sourceWeights() {
        return sourceWeights.clone();
    }

    @Override
    public int[] destinations(int rank) {
        return destinations.clone();
    }

    public int[] destinationWeights() {
        return destinationWeights.clone();
    }
}
