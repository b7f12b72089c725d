package mpi;

import io.mpit.core.collective.Communicators;
import io.mpit.core.error.CommException;
import io.mpit.core.group.DistributedGraph;
import io.mpit.core.group.Graph;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a graph: either one that every rank knows whole, or a distributed one. */
public final class GraphComm extends Intracomm {
    GraphComm() {}

    @Override
    public GraphComm dup() throws MPIException {
        return dupInto(new GraphComm());
    }

    @Override
    public GraphComm iDup() throws MPIException {
        return startDupInto(new GraphComm());
    }

    @Override
    public GraphComm dupWithInfo(@Nullable Info info) throws MPIException {
        return dupInto(new GraphComm(), info);
    }

    @Override
    public GraphComm clone() {
        return (GraphComm) super.clone();
    }

    public GraphParms getDims() throws MPIException {
        Graph graph = graph();
        return new GraphParms(graph.index(), graph.edges());
    }

    public int[] getNeighbors(int rank) throws MPIException {
        try {
            return graph().destinations(rank);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** The rank that the caller would have in such a graph, or {@link MPI#UNDEFINED}. */
    public int map(int[] index, int[] edges) throws MPIException {
        try {
            return Communicators.map(core(), new Graph(index, edges).size());
        } catch (CommException e) {
            throw raise(e);
        }
    }

    public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        DistributedGraph own = topology(DistributedGraph.class, "a distributed graph");
        int rank = getRank();
        return new DistGraphNeighbors(
                own.sources(rank),
                own.sourceWeights(),
                own.destinations(rank),
                own.destinationWeights(),
                own.isWeighted());
    }

    private Graph graph() throws MPIException {
        return topology(Graph.class, "a graph made by createGraph");
    }
}
