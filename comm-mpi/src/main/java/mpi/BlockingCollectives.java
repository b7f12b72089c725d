package mpi;

import static io.mpit.core.collective.Collectives.IN_PLACE;

import io.mpit.core.collective.Collective;
import io.mpit.core.error.CommException;
import org.jspecify.annotations.Nullable;

/**
 * The blocking collectives of {@link Comm}. Every rank must call the same ones in the same order. Arguments that only the
 * root uses may be null elsewhere.
 */
abstract class BlockingCollectives extends Messaging {
    final CollectiveCalls calls = new CollectiveCalls(this);

    /** Returns once every rank has called it. */
    public void barrier() throws MPIException {
        run(calls.barrier());
    }

    /** Copies the root's buffer to every rank. */
    public void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(calls.bcast(buf, count, type, root));
    }

    /** Collects each rank's block at the root, in rank order. {@code recvcount} is per rank. */
    public void gather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        run(calls.gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** In place: the root's buffer holds all blocks, and another rank's just its own, at index 0. */
    public void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(calls.gather(buf, count, type, root));
    }

    /** As {@code gather}, with a count and a displacement, in items, for each rank. */
    public void gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype,
            int root)
            throws MPIException {
        run(calls.gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root));
    }

    /** For the root, whose own block is in place. */
    public void gatherv(@Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
            throws MPIException {
        run(calls.gatherv(IN_PLACE, 0, recvtype, recvbuf, recvcounts, rdispls, recvtype, root));
    }

    /** For the ranks other than the root. */
    public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        run(calls.gatherv(sendbuf, sendcount, sendtype, null, null, null, sendtype, root));
    }

    /** Deals the root's blocks out, in rank order. {@code sendcount} is per rank. */
    public void scatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        run(calls.scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** In place: the root's buffer holds all blocks, and another rank's just its own, at index 0. */
    public void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        run(calls.scatter(buf, count, type, root));
    }

    /** As {@code scatter}, with a count and a displacement, in items, for each rank. */
    public void scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        run(calls.scatterv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root));
    }

    /** For the root, whose own block stays in place. */
    public void scatterv(@Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
            throws MPIException {
        run(calls.scatterv(sendbuf, sendcounts, sdispls, sendtype, IN_PLACE, 0, sendtype, root));
    }

    /** For the ranks other than the root. */
    public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        run(calls.scatterv(null, null, null, recvtype, recvbuf, recvcount, recvtype, root));
    }

    /** As {@code gather}, with every rank as a root. */
    public void allGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        run(calls.allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** In place: each rank's block is taken from its own slot. */
    public void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        run(calls.allGather(IN_PLACE, 0, type, buf, count, type));
    }

    /** As {@code gatherv}, with every rank as a root. */
    public void allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        run(calls.allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    /** In place: each rank's block is taken from its own slot. */
    public void allGatherv(@Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
            throws MPIException {
        run(calls.allGatherv(IN_PLACE, 0, recvtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    /** Block {@code j} of rank {@code i} becomes block {@code i} of rank {@code j}. */
    public void allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        run(calls.allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** As {@code allToAll}, with a count and a displacement, in items, for each block. */
    public void allToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        run(calls.allToAllv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    /** As {@code allToAllv}, with a type for each block and displacements in bytes. */
    public void allToAllw(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        run(calls.allToAllw(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes));
    }

    /** As {@code allGather}, among the neighbours in the topology. */
    public void neighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        run(calls.neighborAllGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** As {@code allGatherv}, among the neighbours in the topology. */
    public void neighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        run(calls.neighborAllGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    /** As {@code allToAll}, among the neighbours in the topology. */
    public void neighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        run(calls.neighborAllToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    /** As {@code allToAllv}, among the neighbours in the topology. */
    public void neighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        run(calls.neighborAllToAllv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    /** Combines the ranks' vectors, item by item, at the root. A null {@code sendbuf} means in place. */
    public void reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        run(calls.reduce(sendbuf, recvbuf, count, type, op, root));
    }

    /** In place: the buffer is every rank's input, and is overwritten only at the root. */
    public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        run(calls.reduce(null, buf, count, type, op, root));
    }

    /** As {@code reduce}, and every rank gets the same bits. */
    public void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        run(calls.allReduce(sendbuf, recvbuf, count, type, op));
    }

    /** In place. */
    public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        run(calls.allReduce(null, buf, count, type, op));
    }

    /** Combines vectors of {@code count} items per rank, and gives each rank its block of the result. */
    public void reduceScatterBlock(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        run(calls.reduceScatterBlock(sendbuf, recvbuf, count, type, op));
    }

    /** In place: reads the whole vector, and leaves the block at index 0. */
    public void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        run(calls.reduceScatterBlock(null, buf, count, type, op));
    }

    /** As {@code reduceScatterBlock}, with a count for each rank. */
    public void reduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        run(calls.reduceScatter(sendbuf, recvbuf, recvcounts, type, op));
    }

    /** In place: reads the whole vector, and leaves the block at index 0. */
    public void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        run(calls.reduceScatter(null, buf, counts, type, op));
    }

    final void run(Collective collective) throws MPIException {
        try {
            collective.run();
        } catch (CommException e) {
            throw raise(e);
        }
    }
}
