package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Request;

/** Wrong and mismatched calls give the standard's error class, and write nothing outside the buffer. */
final class MismatchChecks extends Checks {
    private static final int GUARD = -7;

    private final int[] data = new int[4];

    @Check
    void truncationStaysInsideTheBuffer() throws MPIException {
        for (int count : new int[] {0, 3, 2_000, 300_000}) {
            int[] guarded = ints(2 * count + 4, _ -> GUARD);
            for (IntBuffer memory : List.of(IntBuffer.wrap(guarded.clone()), direct(guarded))) {
                Request send = world.iSend(direct(new int[2 * count + 1]), 2 * count + 1, MPI.INT, next, 0);
                fails(MPI.ERR_TRUNCATE, () -> world.recv(MPI.slice(memory, 1), count, MPI.INT, previous, 0));
                send.waitFor();
                int[] after = contents(memory);
                Arrays.fill(after, 1, 1 + count, GUARD);
                assertThat(after).isEqualTo(guarded);
            }
        }
    }

    @Check
    void truncationLeavesTheGapsOfADerivedType() throws MPIException {
        Datatype everyOther = Datatype.createVector(2, 1, 2, MPI.INT);
        everyOther.commit();
        int[] guarded = ints(6, _ -> GUARD);
        Request receive = world.iRecv(guarded, 1, everyOther, previous, 0);
        world.send(data, 4, MPI.INT, next, 0);
        assertThat(fails(MPI.ERR_TRUNCATE, receive::waitFor))
                .startsWith("MPI_ERR_TRUNCATE: Request.waitFor on rank " + rank);
        assertThat(receive.isNull()).isTrue();
        assertThat(List.of(guarded[1], guarded[3], guarded[4], guarded[5])).containsOnly(GUARD);
    }

    @Check
    void oneFailureAmongManyStillCompletesTheRest() throws MPIException {
        int[] whole = new int[1];
        Request[] requests = {world.iRecv(data, 1, MPI.INT, previous, 0), world.iRecv(whole, 1, MPI.INT, previous, 0)};
        world.send(new int[2], 2, MPI.INT, next, 0);
        world.send(new int[] {5}, 1, MPI.INT, next, 0);
        assertThat(fails(MPI.ERR_IN_STATUS, () -> Request.waitAll(requests))).contains("request 0", "MPI_ERR_TRUNCATE");
        assertThat(requests).allMatch(Request::isNull);
        assertThat(whole).containsExactly(5);
    }

    @Check
    void aTruncatedCollectiveStaysInsideTheBuffer() throws MPIException {
        Comm pair = world.split(rank / 2, 0);
        int[] guarded = ints(4, _ -> GUARD);
        if (pair.getRank() == 0) pair.bcast(data, 4, MPI.INT, 0);
        else fails(MPI.ERR_TRUNCATE, () -> pair.bcast(guarded, 2, MPI.INT, 0));
        assertThat(Arrays.copyOfRange(guarded, 2, 4)).containsOnly(GUARD);
    }

    @Check
    void anErrorNamesTheCallTheArgumentAndTheRank() {
        assertThat(fails(MPI.ERR_RANK, () -> world.send(data, 1, MPI.INT, 77, 0)))
                .startsWith("MPI_ERR_RANK: Comm.send on rank " + rank + ": ")
                .contains("77")
                .hasLineCount(1);
        assertThat(fails(MPI.ERR_ROOT, () -> world.iBcast(direct(0), 1, MPI.INT, 77)))
                .startsWith("MPI_ERR_ROOT: Comm.iBcast on rank " + rank + ": ")
                .contains("root 77");
    }

    @Check
    void badArgumentsHaveTheirOwnClasses() throws MPIException {
        Datatype uncommitted = Datatype.createContiguous(2, MPI.INT);
        fails(MPI.ERR_RANK, () -> world.send(data, 1, MPI.INT, MPI.ANY_SOURCE, 0));
        fails(MPI.ERR_RANK, () -> world.iRecv(data, 1, MPI.INT, size, 0));
        fails(MPI.ERR_RANK, () -> world.sendInit(data, 1, MPI.INT, size, 0));
        fails(MPI.ERR_RANK, () -> world.iProbe(-3, 0));
        fails(MPI.ERR_RANK, () -> world.sendRecv(data, 1, MPI.INT, next, 0, data, 1, MPI.INT, size, 0));
        fails(MPI.ERR_TAG, () -> world.send(data, 1, MPI.INT, next, MPI.ANY_TAG));
        fails(MPI.ERR_TAG, () -> world.recv(data, 1, MPI.INT, next, -2));
        fails(MPI.ERR_COUNT, () -> world.send(data, -1, MPI.INT, next, 0));
        fails(MPI.ERR_COUNT, () -> world.allReduce(data, -1, MPI.INT, MPI.SUM));
        fails(MPI.ERR_TYPE, () -> world.recv(data, 1, uncommitted, next, 0));
        fails(MPI.ERR_TYPE, () -> world.bcast(data, 1, uncommitted, 0));
        fails(MPI.ERR_TYPE, () -> world.iSend(data, 1, MPI.DATATYPE_NULL, next, 0));
        fails(MPI.ERR_ROOT, () -> world.gather(data, 1, MPI.INT, -1));
        fails(MPI.ERR_ARG, () -> world.split(-5, 0));
        world.barrier();
        assertThat(world.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG))
                .as("a refused call sends nothing")
                .isNull();
    }

    @Check
    void everyBufferIsChecked() {
        fails(MPI.ERR_BUFFER, () -> world.send(null, 1, MPI.INT, next, 0));
        fails(MPI.ERR_BUFFER, () -> world.send("text", 1, MPI.CHAR, next, 0));
        fails(MPI.ERR_BUFFER, () -> world.send(new int[2][2], 1, MPI.INT, next, 0));
        fails(MPI.ERR_BUFFER, () -> world.iRecv(direct(0, 0), 3, MPI.INT, next, 0));
        fails(MPI.ERR_BUFFER, () -> world.recv(direct(0).asReadOnlyBuffer(), 1, MPI.INT, next, 0));
        fails(MPI.ERR_BUFFER, () -> world.allGather(direct(0), 1, MPI.INT));
        assertThatThrownBy(() -> world.send(data, 5, MPI.INT, next, 0))
                .isInstanceOf(ArrayIndexOutOfBoundsException.class)
                .hasMessageStartingWith("Comm.send on rank " + rank);
        assertThatThrownBy(() -> world.bcast(MPI.slice(data, 1), 4, MPI.INT, 0))
                .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    }

    @Check
    void aNullWhereARequestNeedsAnObjectIsThrownAsSuch() {
        assertThatThrownBy(() -> world.iSend(null, 0, MPI.INT, next, 0))
                .isInstanceOf(NullPointerException.class)
                .hasMessageStartingWith("Comm.iSend on rank " + rank);
        assertThatThrownBy(() -> world.iBcast(null, 1, MPI.INT, 0)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> Request.waitAll(new Request[] {MPI.REQUEST_NULL, null}))
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("requests[1]");
    }

    @Check
    void aRefusedReceiveLeavesAProbedMessage() throws MPIException {
        world.send(new int[] {5}, 1, MPI.INT, next, 0);
        Message message = new Message();
        message.mProbe(previous, 0, world);
        fails(MPI.ERR_COUNT, () -> message.mRecv(data, -1, MPI.INT));
        message.mRecv(data, 1, MPI.INT);
        assertThat(data[0]).isEqualTo(5);
    }

    @Check
    void lookingAtAFailedRequestShowsItsError() throws MPIException {
        Request receive = world.iRecv(data, 0, MPI.INT, rank, 0);
        world.sSend(data, 1, MPI.INT, rank, 0);
        assertThat(receive.getStatus().getError()).isEqualTo(MPI.ERR_TRUNCATE);
        fails(MPI.ERR_TRUNCATE, () -> Request.waitAny(new Request[] {receive}));
    }

    @Check
    void aHandlerBelongsToItsCommunicator() throws MPIException {
        Comm comm = world.dup();
        world.setErrhandler(MPI.ERRORS_ARE_FATAL);
        comm.callErrhandler(MPI.ERR_OTHER);
        fails(MPI.ERR_TYPE, () -> comm.send(data, 1, MPI.DATATYPE_NULL, next, 0));
        Request receive = comm.iRecv(data, 0, MPI.INT, previous, 0);
        comm.send(data, 1, MPI.INT, next, 0);
        fails(MPI.ERR_TRUNCATE, receive::waitFor);
        assertThat(MPI.COMM_SELF.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
        world.setErrhandler(comm.getErrhandler());
    }
}
