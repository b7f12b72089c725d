package mpi;

import static io.mpit.core.collective.Collectives.IN_PLACE;
import static mpi.Errors.required;

import io.mpit.core.collective.Collective;
import io.mpit.core.error.CommException;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking collectives of {@link Comm}, each the twin of one in {@link BlockingCollectives}. The overloads that
 * take a {@link Buffer} are the ones that classes compiled against Open MPI link to.
 */
abstract class NonBlockingCollectives extends BlockingCollectives {
    public Request iBarrier() throws MPIException {
        return start(calls.barrier());
    }

    public Request iBcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return start(calls.bcast(buf, count, type, root));
    }

    public Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iBcast(required(buf), count, type, root);
    }

    public Request iGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(calls.gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    public Request iGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iGather((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
    }

    public Request iGather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return start(calls.gather(buf, count, type, root));
    }

    public Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iGather((Object) buf, count, type, root);
    }

    public Request iGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(calls.gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root));
    }

    public Request iGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iGatherv((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcounts, rdispls, recvtype, root);
    }

    public Request iGatherv(@Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
            throws MPIException {
        return start(calls.gatherv(IN_PLACE, 0, recvtype, recvbuf, recvcounts, rdispls, recvtype, root));
    }

    public Request iGatherv(Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
            throws MPIException {
        return iGatherv(required(recvbuf), recvcounts, rdispls, recvtype, root);
    }

    public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return start(calls.gatherv(sendbuf, sendcount, sendtype, null, null, null, sendtype, root));
    }

    public Request iGatherv(Buffer sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return iGatherv(required(sendbuf), sendcount, sendtype, root);
    }

    public Request iScatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(calls.scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
    }

    public Request iScatter(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iScatter((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
    }

    public Request iScatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return start(calls.scatter(buf, count, type, root));
    }

    public Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        return iScatter((Object) buf, count, type, root);
    }

    public Request iScatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(calls.scatterv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root));
    }

    public Request iScatterv(
            @Nullable Buffer sendbuf,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return iScatterv((Object) sendbuf, sendcounts, sdispls, sendtype, (Object) recvbuf, recvcount, recvtype, root);
    }

    public Request iScatterv(@Nullable Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
            throws MPIException {
        return start(calls.scatterv(sendbuf, sendcounts, sdispls, sendtype, IN_PLACE, 0, sendtype, root));
    }

    public Request iScatterv(Buffer sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
            throws MPIException {
        return iScatterv(required(sendbuf), sendcounts, sdispls, sendtype, root);
    }

    public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return start(calls.scatterv(null, null, null, recvtype, recvbuf, recvcount, recvtype, root));
    }

    public Request iScatterv(Buffer recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return iScatterv(required(recvbuf), recvcount, recvtype, root);
    }

    public Request iAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return start(calls.allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    public Request iAllGather(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return iAllGather(required(sendbuf), sendcount, sendtype, required(recvbuf), recvcount, recvtype);
    }

    public Request iAllGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return start(calls.allGather(IN_PLACE, 0, type, buf, count, type));
    }

    public Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
        return iAllGather(required(buf), count, type);
    }

    public Request iAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return start(calls.allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    public Request iAllGatherv(
            Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iAllGatherv(required(sendbuf), sendcount, sendtype, required(recvbuf), recvcounts, rdispls, recvtype);
    }

    public Request iAllGatherv(@Nullable Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
            throws MPIException {
        return start(calls.allGatherv(IN_PLACE, 0, recvtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    public Request iAllGatherv(Buffer recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype) throws MPIException {
        return iAllGatherv(required(recvbuf), recvcounts, rdispls, recvtype);
    }

    public Request iAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return start(calls.allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    public Request iAllToAll(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return iAllToAll(required(sendbuf), sendcount, sendtype, required(recvbuf), recvcount, recvtype);
    }

    public Request iAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return start(calls.allToAllv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    public Request iAllToAllv(
            Buffer sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iAllToAllv(
                required(sendbuf), sendcounts, sdispls, sendtype, required(recvbuf), recvcounts, rdispls, recvtype);
    }

    public Request iAllToAllw(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        return start(calls.allToAllw(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes));
    }

    public Request iAllToAllw(
            Buffer sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype[] sendtypes,
            Buffer recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        return iAllToAllw(
                required(sendbuf), sendcounts, sdispls, sendtypes, required(recvbuf), recvcounts, rdispls, recvtypes);
    }

    public Request iNeighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return start(calls.neighborAllGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    public Request iNeighborAllGather(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return iNeighborAllGather(required(sendbuf), sendcount, sendtype, required(recvbuf), recvcount, recvtype);
    }

    public Request iNeighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return start(calls.neighborAllGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    public Request iNeighborAllGatherv(
            Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllGatherv(
                required(sendbuf), sendcount, sendtype, required(recvbuf), recvcounts, rdispls, recvtype);
    }

    public Request iNeighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        return start(calls.neighborAllToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
    }

    public Request iNeighborAllToAll(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return iNeighborAllToAll(required(sendbuf), sendcount, sendtype, required(recvbuf), recvcount, recvtype);
    }

    public Request iNeighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return start(calls.neighborAllToAllv(
                sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype));
    }

    public Request iNeighborAllToAllv(
            Buffer sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return iNeighborAllToAllv(
                required(sendbuf), sendcounts, sdispls, sendtype, required(recvbuf), recvcounts, rdispls, recvtype);
    }

    public Request iReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return start(calls.reduce(sendbuf, recvbuf, count, type, op, root));
    }

    public Request iReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return iReduce((Object) sendbuf, (Object) recvbuf, count, type, op, root);
    }

    public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        return start(calls.reduce(null, buf, count, type, op, root));
    }

    public Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        return iReduce((Object) buf, count, type, op, root);
    }

    public Request iAllReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return start(calls.allReduce(sendbuf, recvbuf, count, type, op));
    }

    public Request iAllReduce(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return iAllReduce(required(sendbuf), required(recvbuf), count, type, op);
    }

    public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return start(calls.allReduce(null, buf, count, type, op));
    }

    public Request iAllReduce(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iAllReduce(required(buf), count, type, op);
    }

    public Request iReduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        return start(calls.reduceScatterBlock(sendbuf, recvbuf, count, type, op));
    }

    public Request iReduceScatterBlock(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        return iReduceScatterBlock(required(sendbuf), required(recvbuf), count, type, op);
    }

    public Request iReduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        return start(calls.reduceScatterBlock(null, buf, count, type, op));
    }

    public Request iReduceScatterBlock(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return iReduceScatterBlock(required(buf), count, type, op);
    }

    public Request iReduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return start(calls.reduceScatter(sendbuf, recvbuf, recvcounts, type, op));
    }

    public Request iReduceScatter(Buffer sendbuf, Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return iReduceScatter(required(sendbuf), required(recvbuf), recvcounts, type, op);
    }

    public Request iReduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        return start(calls.reduceScatter(null, buf, counts, type, op));
    }

    public Request iReduceScatter(Buffer buf, int[] counts, Datatype type, Op op) throws MPIException {
        return iReduceScatter(required(buf), counts, type, op);
    }

    final Request start(Collective collective) throws MPIException {
        try {
            return new Request(this, collective.start());
        } catch (CommException e) {
            throw raise(e);
        }
    }
}
