package mpi;

import static mpi.Errors.required;

import io.mpit.core.collective.Communicators;
import io.mpit.core.group.Cartesian;
import io.mpit.core.group.DistributedGraph;
import io.mpit.core.group.Graph;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group of processes.
 *
 * <p>The methods that make a communicator are collective. A rank that is left out gets an object whose {@link #isNull()}
 * is true. Ranks are never reordered, and no {@code info} key has a meaning here.
 */
public class Intracomm extends Comm {
    Intracomm() {}

    @Override
    public Intracomm dup() throws MPIException {
        return dupInto(new Intracomm());
    }

    @Override
    public Intracomm iDup() throws MPIException {
        return startDupInto(new Intracomm());
    }

    @Override
    public Intracomm dupWithInfo(@Nullable Info info) throws MPIException {
        return dupInto(new Intracomm(), info);
    }

    @Override
    public Intracomm clone() {
        return (Intracomm) super.clone();
    }

    /** Groups the ranks by colour and orders each group by key. Colour {@link MPI#UNDEFINED} leaves a rank out. */
    public final Intracomm split(int colour, int key) throws MPIException {
        return derive(new Intracomm(), core -> Communicators.split(core, colour, key));
    }

    /** With {@link #TYPE_SHARED}, groups the ranks by machine. {@link MPI#UNDEFINED} leaves a rank out. */
    public final Intracomm splitType(int splitType, int key, @Nullable Info info) throws MPIException {
        if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
            throw raise(MPI.ERR_ARG, "splitType " + splitType + " is neither TYPE_SHARED nor UNDEFINED");
        }
        return derive(new Intracomm(), core -> Communicators.splitByNode(core, splitType == TYPE_SHARED, key));
    }

    public final Intracomm create(Group group) throws MPIException {
        return derive(new Intracomm(), core -> Communicators.create(core, group.live()));
    }

    /** As {@link #create}, but only the group's members call it. */
    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        return derive(new Intracomm(), core -> Communicators.createGroup(core, group.live(), tag));
    }

    /** Lays the ranks out in a grid, in row-major order. */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return derive(new CartComm(), core -> Communicators.createCartesian(core, new Cartesian(dims, periods)));
    }

    /** The neighbours of rank {@code i} are the edges from {@code index[i - 1]} up to {@code index[i]}. */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return derive(new GraphComm(), core -> Communicators.createGraph(core, new Graph(index, edges)));
    }

    /** Any rank may give any edges: {@code degrees[i]} of the destinations, in turn, belong to {@code sources[i]}. */
    public final GraphComm createDistGraph(
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights,
            @Nullable Info info,
            boolean reorder)
            throws MPIException {
        return derive(
                new GraphComm(), core -> Communicators.createDistGraph(core, sources, degrees, destinations, weights));
    }

    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
            throws MPIException {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    /** Each rank gives the edges that enter and leave it. */
    public final GraphComm createDistGraphAdjacent(
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destWeights,
            @Nullable Info info,
            boolean reorder)
            throws MPIException {
        return derive(
                new GraphComm(),
                core -> Communicators.createDistGraphAdjacent(
                        core, new DistributedGraph(sources, sourceWeights, destinations, destWeights)));
    }

    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
        return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
    }

    /** Gives each rank the reduction over the ranks up to itself. */
    public final void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        run(calls.scan(sendbuf, recvbuf, count, type, op));
    }

    /** In place. */
    public final void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        run(calls.scan(null, buf, count, type, op));
    }

    /** Gives each rank the reduction over the ranks before it. Rank 0's buffer is left alone. */
    public final void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        run(calls.exScan(sendbuf, recvbuf, count, type, op));
    }

    /** In place. */
    public final void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        run(calls.exScan(null, buf, count, type, op));
    }

    public final Request iScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return start(calls.scan(sendbuf, recvbuf, count, type, op));
    }

    public final Request iScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return start(calls.scan(null, buf, count, type, op));
    }

    public final Request iExScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return start(calls.exScan(sendbuf, recvbuf, count, type, op));
    }

    public final Request iExScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return start(calls.exScan(null, buf, count, type, op));
    }

    public final Request iScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return iScan(required(sendbuf), required(recvbuf), count, type, op);
    }

    public final Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iScan(required(buf), count, type, op);
    }

    public final Request iExScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return iExScan(required(sendbuf), required(recvbuf), count, type, op);
    }

    public final Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iExScan(required(buf), count, type, op);
    }
}
