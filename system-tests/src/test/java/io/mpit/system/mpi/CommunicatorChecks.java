package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.system.mpi.Form.Data;
import java.util.List;
import mpi.Comm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Groups, and making and freeing communicators, on four ranks. */
final class CommunicatorChecks extends Checks {
    private int[] worldRanks(Group group) throws MPIException {
        return Group.translateRanks(group, ints(group.getSize(), i -> i), world.getGroup());
    }

    /** The members' world ranks, found by communicating. */
    private int[] members(Comm comm) throws MPIException {
        int[] members = new int[comm.isInter() ? ((Intercomm) comm).getRemoteSize() : comm.getSize()];
        comm.allGather(new int[] {rank}, 1, MPI.INT, members, 1, MPI.INT);
        return members;
    }

    @Check
    void groupsAreSelectedAndCombined() throws MPIException {
        Group all = world.getGroup();
        Group some = all.incl(new int[] {3, 1});
        Group low = all.rangeIncl(new int[][] {{0, 1, 1}});
        assertThat(worldRanks(all.excl(new int[] {2}))).containsExactly(0, 1, 3);
        assertThat(worldRanks(all.rangeExcl(new int[][] {{3, 0, -2}}))).containsExactly(0, 2);
        assertThat(worldRanks(Group.union(some, low))).containsExactly(3, 1, 0);
        assertThat(worldRanks(Group.intersection(some, low))).containsExactly(1);
        assertThat(worldRanks(Group.difference(some, low))).containsExactly(3);
        assertThat(some.getRank()).isEqualTo(new int[] {MPI.UNDEFINED, 1, MPI.UNDEFINED, 0}[rank]);
        assertThat(Group.translateRanks(all, new int[] {0, MPI.PROC_NULL, 3}, some))
                .containsExactly(MPI.UNDEFINED, MPI.PROC_NULL, 0);

        assertThat(Group.compare(Group.difference(low, all), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
        assertThat(Group.compare(some, all.incl(new int[] {1, 3}))).isEqualTo(MPI.SIMILAR);
        assertThat(Group.compare(some, low)).isEqualTo(MPI.UNEQUAL);
        assertThat(all.incl(new int[0]).isNull()).isFalse();
        fails(MPI.ERR_RANK, () -> all.incl(new int[] {4}));

        all.free();
        assertThat(all.isNull()).isTrue();
        assertThat(world.getGroup().getSize()).isEqualTo(4);
        fails(MPI.ERR_GROUP, all::free);
        fails(MPI.ERR_GROUP, () -> world.create(all));
    }

    @Check
    void duplicatesKeepTheirMessagesApart() throws MPIException {
        Intracomm started = world.iDup();
        assertThat(started.isNull()).isFalse();
        started.getRequest().waitFor();
        List<Intracomm> comms = List.of(world, started, world.dup(), world.clone(), world.dupWithInfo(MPI.INFO_NULL));
        for (int i = 0; i < comms.size(); i++) comms.get(i).send(new int[] {i}, 1, MPI.INT, next, 0);
        for (int i = comms.size() - 1; i >= 0; i--) {
            int[] got = new int[1];
            comms.get(i).recv(got, 1, MPI.INT, previous, 0);
            assertThat(got).containsExactly(i);
            assertThat(Comm.compare(comms.get(i), world)).isEqualTo(i == 0 ? MPI.IDENT : MPI.CONGRUENT);
            assertThat(comms.get(i).getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
            if (i > 0) comms.get(i).free();
        }
        assertThat(world.getRequest()).isNull();
    }

    @Check
    void ranksAreSplitAndLeftOut() throws MPIException {
        Intracomm reversed = world.split(0, -rank);
        assertThat(members(reversed)).containsExactly(3, 2, 1, 0);
        assertThat(Comm.compare(reversed, world)).isEqualTo(MPI.SIMILAR);
        assertThat(Comm.compare(MPI.COMM_SELF, world)).isEqualTo(MPI.UNEQUAL);
        assertThat(members(world.splitType(Comm.TYPE_SHARED, -rank, MPI.INFO_NULL)))
                .containsExactly(3, 2, 1, 0);
        fails(MPI.ERR_ARG, () -> world.splitType(99, 0, MPI.INFO_NULL));

        boolean odd = rank % 2 == 1;
        Group odds = world.getGroup().incl(new int[] {3, 1});
        for (Intracomm comm : List.of(
                world.split(odd ? 7 : MPI.UNDEFINED, -rank),
                world.splitType(odd ? Comm.TYPE_SHARED : MPI.UNDEFINED, -rank, MPI.INFO_NULL),
                world.create(odds),
                world.createGroup(odd ? odds : MPI.GROUP_EMPTY, 5))) {
            assertThat(comm.isNull()).isEqualTo(!odd);
            if (odd) assertThat(members(comm)).containsExactly(3, 1);
            else fails(MPI.ERR_COMM, comm::getRank);
        }
    }

    @Check
    void aFreedCommunicatorFinishesItsRequests() throws MPIException {
        Intracomm comm = world.dup();
        int[] in = new int[100_000];
        Request[] requests = {
            comm.iRecv(in, in.length, MPI.INT, previous, 0),
            comm.iSend(ints(in.length, i -> i + rank), in.length, MPI.INT, next, 0)
        };
        comm.free();
        Request.waitAll(requests);
        assertThat(in).isEqualTo(ints(in.length, i -> i + previous));
        assertThat(comm.isNull()).isTrue();
        fails(MPI.ERR_COMM, comm::free);
        fails(MPI.ERR_COMM, comm::barrier);
        fails(MPI.ERR_COMM, world::free);
        fails(MPI.ERR_COMM, world::disconnect);
    }

    /** World rank 0 on one side, and 1 to 3 on the other. */
    private Intercomm oneAgainstThree() throws MPIException {
        return world.createIntercomm(world.split(Math.min(rank, 1), 0), 0, rank == 0 ? 1 : 0, 8);
    }

    @Check
    void intercommunicatorsJoinTwoGroups() throws MPIException {
        Intercomm inter = oneAgainstThree();
        int[] remote = rank == 0 ? new int[] {1, 2, 3} : new int[] {0};
        assertThat(List.of(inter.isInter(), world.isInter())).containsExactly(true, false);
        assertThat(inter.getSize()).isEqualTo(4 - remote.length);
        assertThat(worldRanks(inter.getRemoteGroup())).isEqualTo(remote);
        assertThat(members(inter.merge(rank == 0))).containsExactly(1, 2, 3, 0);
        assertThat(Comm.compare(inter, world)).isEqualTo(MPI.UNEQUAL);
        assertThat(Intercomm.getParent().isNull()).isTrue();

        Intercomm started = inter.iDup();
        started.getRequest().waitFor();
        for (Intercomm copy : List.of(started, inter.dup(), inter.clone(), inter.dupWithInfo(MPI.INFO_NULL))) {
            assertThat(members(copy)).isEqualTo(remote);
            assertThat(Comm.compare(copy, inter)).isEqualTo(MPI.CONGRUENT);
            copy.disconnect();
            assertThat(copy.isNull()).isTrue();
        }
        if (rank == 3) inter.send(null, 0, MPI.INT, 0, 0);
        if (rank == 0) {
            assertThat(inter.recv(null, 0, MPI.INT, MPI.ANY_SOURCE, 0).getSource())
                    .isEqualTo(2);
        }
    }

    @Check
    void rootedCollectivesCrossAnIntercommunicator() throws MPIException {
        Intercomm inter = oneAgainstThree();
        int zeroIsRoot = rank == 0 ? MPI.ROOT : 0;
        int twoIsRoot = rank == 0 ? 1 : rank == 2 ? MPI.ROOT : MPI.PROC_NULL;
        for (Form form : Form.values()) {
            Data data = new Data(new int[] {rank, 0, 0});
            form.call(inter, "gather", data, 1, MPI.INT, zeroIsRoot);
            if (rank == 0) assertThat(data.values()).containsExactly(1, 2, 3);

            data = new Data(new int[] {7, 8, 9});
            form.call(inter, "scatter", data, 1, MPI.INT, zeroIsRoot);
            if (rank > 0) assertThat(data.values()[0]).isEqualTo(6 + rank);

            data = new Data(new int[] {rank});
            form.call(inter, "reduce", data, 1, MPI.INT, MPI.SUM, zeroIsRoot);
            assertThat(data.values()).containsExactly(rank == 0 ? 6 : rank);

            data = new Data(new int[] {rank});
            form.call(inter, "bcast", data, 1, MPI.INT, twoIsRoot);
            assertThat(data.values()).containsExactly(rank == 0 ? 2 : rank);

            data = new Data(new int[1]);
            form.call(inter, "allReduce", new Data(new int[] {rank + 1}), data, 1, MPI.INT, MPI.SUM);
            assertThat(data.values()).containsExactly(rank == 0 ? 9 : 1);
        }
    }
}
