package mpi;

import static io.mpit.core.collective.Collectives.IN_PLACE;

import io.mpit.core.Communicator;
import io.mpit.core.collective.Collective;
import io.mpit.core.collective.Collectives;
import io.mpit.core.error.CommException;
import org.jspecify.annotations.Nullable;

/** Turns the arguments of one communicator's collective calls into a {@link Collective}, to be run or started. */
final class CollectiveCalls {
    private final CommHandle comm;

    CollectiveCalls(CommHandle comm) {
        this.comm = comm;
    }

    Collective barrier() throws MPIException {
        try {
            return collectives().barrier();
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            return collectives().bcast(buf, count, ifUsed(root != MPI.PROC_NULL, type), root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective gather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            return collectives()
                    .gather(
                            sendbuf,
                            sendcount,
                            ifUsed(isMember(root), sendtype),
                            recvbuf,
                            recvcount,
                            ifUsed(isRoot(root), recvtype),
                            root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return isRoot(root)
                ? gather(IN_PLACE, 0, type, buf, count, type, root)
                : gather(buf, count, type, null, 0, type, root);
    }

    Collective gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            return collectives()
                    .gatherv(
                            sendbuf,
                            sendcount,
                            ifUsed(isMember(root), sendtype),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            ifUsed(isRoot(root), recvtype),
                            root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective scatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            return collectives()
                    .scatter(
                            sendbuf,
                            sendcount,
                            ifUsed(isRoot(root), sendtype),
                            recvbuf,
                            recvcount,
                            ifUsed(isMember(root), recvtype),
                            root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        return isRoot(root)
                ? scatter(buf, count, type, IN_PLACE, 0, type, root)
                : scatter(null, 0, type, buf, count, type, root);
    }

    Collective scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        try {
            return collectives()
                    .scatterv(
                            sendbuf,
                            sendcounts,
                            sdispls,
                            ifUsed(isRoot(root), sendtype),
                            recvbuf,
                            recvcount,
                            ifUsed(isMember(root), recvtype),
                            root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .allGather(sendbuf, sendcount, sendtype.committed(), recvbuf, recvcount, recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .allGatherv(
                            sendbuf,
                            sendcount,
                            sendtype.committed(),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .allToAll(sendbuf, sendcount, sendtype.committed(), recvbuf, recvcount, recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .allToAllv(
                            sendbuf,
                            sendcounts,
                            sdispls,
                            sendtype.committed(),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allToAllw(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype[] sendtypes,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype[] recvtypes)
            throws MPIException {
        try {
            return collectives()
                    .allToAllw(
                            sendbuf,
                            sendcounts,
                            sdispls,
                            committed(sendtypes),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            committed(recvtypes));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective neighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .neighborAllGather(
                            sendbuf, sendcount, sendtype.committed(), recvbuf, recvcount, recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective neighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .neighborAllGatherv(
                            sendbuf,
                            sendcount,
                            sendtype.committed(),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective neighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .neighborAllToAll(
                            sendbuf, sendcount, sendtype.committed(), recvbuf, recvcount, recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective neighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        try {
            return collectives()
                    .neighborAllToAllv(
                            sendbuf,
                            sendcounts,
                            sdispls,
                            sendtype.committed(),
                            recvbuf,
                            recvcounts,
                            rdispls,
                            recvtype.committed());
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        try {
            Object input = sendbuf != null ? sendbuf : isRoot(root) ? IN_PLACE : recvbuf;
            return collectives().reduce(input, recvbuf, count, type.committed(), op.on(type), root);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return collectives().allReduce(orInPlace(sendbuf), recvbuf, count, type.committed(), op.on(type));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective reduceScatterBlock(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return collectives().reduceScatterBlock(orInPlace(sendbuf), recvbuf, count, type.committed(), op.on(type));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return collectives().scan(orInPlace(sendbuf), recvbuf, count, type.committed(), op.on(type));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return collectives().exScan(orInPlace(sendbuf), recvbuf, count, type.committed(), op.on(type));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    Collective reduceScatter(@Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        try {
            return collectives().reduceScatter(orInPlace(sendbuf), recvbuf, recvcounts, type.committed(), op.on(type));
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    private Collectives collectives() throws MPIException {
        return comm.core().collectives();
    }

    private boolean isRoot(int root) throws MPIException {
        Communicator core = comm.core();
        return root == (core.isInter() ? MPI.ROOT : core.rank());
    }

    /** Whether this rank has a block of its own. On an intercommunicator, those on the root's side have none. */
    private static boolean isMember(int root) {
        return root >= 0;
    }

    private @Nullable Object orInPlace(@Nullable Object sendbuf) throws MPIException {
        return sendbuf != null || comm.core().isInter() ? sendbuf : IN_PLACE;
    }

    /** Where the standard ignores a type, programs may pass {@link MPI#DATATYPE_NULL} or an uncommitted one. */
    private static io.mpit.core.data.Datatype ifUsed(boolean used, Datatype type) {
        return used ? type.committed() : io.mpit.core.data.Datatype.BYTE;
    }

    private io.mpit.core.data.Datatype[] committed(Datatype[] types) throws MPIException {
        Communicator core = comm.core();
        var remote = core.remoteGroup();
        int peers = remote != null ? remote.size() : core.size();
        var layouts = new io.mpit.core.data.Datatype[Math.min(peers, types.length)];
        for (int i = 0; i < layouts.length; i++) layouts[i] = types[i].committed();
        return layouts;
    }
}
