package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.DistGraphNeighbors;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Liberties that programs written for Open MPI take, and that work there. On four ranks. */
final class HabitChecks extends Checks {
    @Check
    void smallBufferedSendsNeedNoBuffer() throws MPIException {
        int[] in = new int[1];
        world.ibSend(direct(rank), 1, MPI.INT, next, 0).waitFor();
        world.recv(in, 1, MPI.INT, previous, 0);
        assertThat(in).containsExactly(previous);
    }

    @Check
    void aRootMayBroadcastLessThanTheOthersExpect() throws MPIException {
        int[] data = rank == 0 ? new int[] {1, 2} : new int[64];
        world.bcast(data, data.length, MPI.INT, 0);
        assertThat(data).startsWith(1, 2);
    }

    @Check
    void aTypeMayReachBackFromASliceButNotPastItsParent() throws MPIException {
        Datatype backwards = Datatype.createVector(3, 1, -2, MPI.INT);
        backwards.commit();
        for (IntBuffer whole : List.of(IntBuffer.wrap(ints(6, i -> i)), direct(ints(6, i -> i)))) {
            IntBuffer last = MPI.slice(MPI.slice(whole, 2), 3);
            world.sendRecv(last, 1, backwards, next, 0, MPI.slice(whole, 4), 1, backwards, previous, 0);
            assertThat(contents(whole)).containsExactly(1, 1, 3, 3, 5, 5);
            fails(MPI.ERR_BUFFER, () -> world.send(MPI.slice(whole, 3), 1, backwards, next, 0));
            fails(MPI.ERR_BUFFER, () -> world.send(whole.slice(5, 1), 1, backwards, next, 0));
        }
    }

    @Check
    void arraysOfArgumentsMayBeLongerThanNeeded() throws MPIException {
        int[] ones = ints(100, _ -> 1);
        int[] all = new int[size];
        world.allGatherv(new int[] {rank}, 1, MPI.INT, all, ones, ints(100, i -> i), MPI.INT);
        assertThat(all).containsExactly(0, 1, 2, 3);

        int[] to = Arrays.copyOf(new int[] {next}, 100);
        DistGraphNeighbors own = world.createDistGraph(new int[] {rank}, ones, to, ones, MPI.INFO_NULL, true)
                .getDistGraphNeighbors();
        assertThat(ints(own.getInDegree(), own::getSource)).containsExactly(previous);

        Group odd = world.getGroup().rangeIncl(new int[][] {{1, size, 2}});
        assertThat(odd.getSize()).isEqualTo(2);
    }

    @Check
    void manyCollectivesMayBeUnderWayAtOnce() throws MPIException {
        int[] sums = ints(100, i -> i);
        Request[] requests = new Request[2 * sums.length];
        for (int i = 0; i < sums.length; i++) {
            requests[2 * i] = world.iBarrier();
            requests[2 * i + 1] = world.iAllReduce(MPI.slice(sums, i), 1, MPI.INT, MPI.SUM);
        }
        Request.waitAll(requests);
        assertThat(sums).isEqualTo(ints(sums.length, i -> i * size));
    }

    @Check
    void aGraphWithNoNodesLeavesEveryRankOut() throws MPIException {
        assertThat(world.createGraph(new int[0], new int[0], false).isNull()).isTrue();
    }
}
