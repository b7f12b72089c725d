package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.DistributedGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the edges of a graph, which any rank may give, to the ranks at their ends. */
final class Edges {
    /** An edge travels as the rank at its other end, and its weight. */
    private static final int INTS = 2;

    private Edges() {}

    static DistributedGraph distribute(
            Communicator parent, int[] sources, int[] degrees, int[] destinations, int @Nullable [] givenWeights) {
        long total = Blocks.total(degrees, sources.length);
        if (total > destinations.length) {
            throw new CommException(
                    ErrorClass.ARG,
                    "the degrees add up to " + total + ", but there are " + destinations.length + " destinations");
        }
        int[] to = Arrays.copyOf(destinations, (int) total);
        int[] from = IntStream.range(0, sources.length)
                .flatMap(i -> IntStream.generate(() -> sources[i]).limit(degrees[i]))
                .toArray();
        int[] weights = DistributedGraph.weights(givenWeights, to.length);
        Collectives everyone = parent.collectives().forCreation();
        for (int source : sources) everyone.members.checkRank(source, "source");
        for (int destination : to) everyone.members.checkRank(destination, "destination");
        int[] entering = deliver(everyone, to, from, weights);
        int[] leaving = deliver(everyone, from, to, weights);
        boolean weighted = givenWeights != null;
        return new DistributedGraph(
                column(entering, 0),
                weighted ? column(entering, 1) : null,
                column(leaving, 0),
                weighted ? column(leaving, 1) : null);
    }

    /** Sends each edge to its owner. They arrive in the order of the ranks that gave them, and then as given. */
    private static int[] deliver(Collectives everyone, int[] owners, int[] otherEnds, int[] weights) {
        int size = everyone.members.peers();
        int[] sendCounts = new int[size];
        for (int owner : owners) sendCounts[owner] += INTS;
        int[] sendStarts = Blocks.startsOf(sendCounts);
        int[] outgoing = new int[sendStarts[size]];
        int[] next = sendStarts.clone();
        for (int i = 0; i < owners.length; i++) {
            outgoing[next[owners[i]]++] = otherEnds[i];
            outgoing[next[owners[i]]++] = weights[i];
        }
        int[] receiveCounts = new int[size];
        everyone.allToAll(sendCounts, 1, Datatype.INT, receiveCounts, 1, Datatype.INT)
                .run();
        int[] receiveStarts = Blocks.startsOf(receiveCounts);
        int[] incoming = new int[receiveStarts[size]];
        everyone.allToAllv(
                        outgoing,
                        sendCounts,
                        sendStarts,
                        Datatype.INT,
                        incoming,
                        receiveCounts,
                        receiveStarts,
                        Datatype.INT)
                .run();
        return incoming;
    }

    private static int[] column(int[] edges, int column) {
        return IntStream.range(0, edges.length / INTS)
                .map(i -> edges[i * INTS + column])
                .toArray();
    }
}
