package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** The wait and test calls. A rank completes its own receives by sending to itself, so it decides what is ready. */
final class RequestChecks extends Checks {
    private Request receive(int tag) throws MPIException {
        return world.iRecv(direct(0), 1, MPI.INT, rank, tag);
    }

    /** Returns once the receive has matched. */
    private void deliver(int tag) throws MPIException {
        world.sSend(new int[] {tag}, 1, MPI.INT, rank, tag);
    }

    /** Slots 1 and 3 wait for the tags 1 and 3. */
    private Request[] twoAmongNulls() throws MPIException {
        return new Request[] {MPI.REQUEST_NULL, receive(1), MPI.REQUEST_NULL, receive(3)};
    }

    private static void assertEmpty(Status status, int index) throws MPIException {
        assertThat(List.of(status.getSource(), status.getTag(), status.getCount(MPI.INT), status.getIndex()))
                .containsExactly(MPI.ANY_SOURCE, MPI.ANY_TAG, 0, index);
    }

    private static List<Integer> tagAndIndex(Status status) {
        return List.of(status.getTag(), status.getIndex());
    }

    @Check
    void nullAndInactiveRequestsCompleteAtOnce() throws MPIException {
        Request[] idle = {MPI.REQUEST_NULL, world.recvInit(direct(0), 1, MPI.INT, rank, 0)};
        for (Request request : idle) {
            request.waitFor();
            assertThat(request.test()).isTrue();
            assertEmpty(request.waitStatus(), 0);
            assertEmpty(request.testStatus(), 0);
            assertEmpty(request.getStatus(), 0);
        }
        for (Request[] requests : List.of(idle, new Request[0])) {
            Request.waitAll(requests);
            assertThat(Request.testAll(requests)).isTrue();
            assertThat(Request.waitAny(requests)).isEqualTo(MPI.UNDEFINED);
            assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
            assertEmpty(Request.waitAnyStatus(requests), MPI.UNDEFINED);
            assertEmpty(Request.testAnyStatus(requests), MPI.UNDEFINED);
            assertThat(Request.waitSome(requests)).isNull();
            assertThat(Request.testSome(requests)).isNull();
            assertThat(Request.waitSomeStatus(requests)).isNull();
            assertThat(Request.testSomeStatus(requests)).isNull();
        }
        assertEmpty(Request.waitAllStatus(idle)[1], 0);
        assertEmpty(Request.testAllStatus(idle)[1], 0);
        assertThat(List.of(idle[0].isNull(), idle[1].isNull())).containsExactly(true, false);
    }

    @Check
    void testsFindNothingReady() throws MPIException {
        Request[] requests = twoAmongNulls();
        assertThat(requests[1].test()).isFalse();
        assertThat(requests[1].testStatus()).isNull();
        assertThat(requests[1].getStatus()).isNull();
        assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
        assertThat(Request.testAnyStatus(requests)).isNull();
        assertThat(Request.testSome(requests)).isEmpty();
        assertThat(Request.testSomeStatus(requests)).isEmpty();

        deliver(1);
        assertThat(Request.testAll(requests)).isFalse();
        assertThat(Request.testAllStatus(requests)).isNull();
        assertThat(requests[1].getStatus().getTag()).isEqualTo(1);
        assertThat(requests[1].isNull()).isFalse();

        deliver(3);
        Status[] statuses = Request.waitAllStatus(requests);
        assertEmpty(statuses[0], 0);
        assertThat(tagAndIndex(statuses[1])).containsExactly(1, 0);
        assertThat(tagAndIndex(statuses[3])).containsExactly(3, 0);
        assertThat(requests).allMatch(Request::isNull);
    }

    @Check
    void oneRequestCompletes() throws MPIException {
        Request[] requests = {receive(0), receive(1), receive(2), receive(3)};
        for (int tag = 0; tag < 4; tag++) deliver(tag);
        requests[0].waitFor();
        assertThat(requests[1].waitStatus().getTag()).isEqualTo(1);
        assertThat(requests[2].test()).isTrue();
        assertThat(requests[3].testStatus().getTag()).isEqualTo(3);
        for (Request request : requests) {
            assertThat(request.isNull()).isTrue();
            request.free();
            request.free();
        }
    }

    @Check
    void allRequestsComplete() throws MPIException {
        Request[] tested = twoAmongNulls();
        Request[] testedWithStatus = twoAmongNulls();
        for (int tag : new int[] {1, 3, 1, 3}) deliver(tag);
        assertThat(Request.testAll(tested)).isTrue();
        assertThat(Request.testAllStatus(testedWithStatus))
                .extracting(Status::getTag)
                .containsExactly(-1, 1, -1, 3);
        assertThat(tested).allMatch(Request::isNull);
        assertThat(testedWithStatus).allMatch(Request::isNull);
    }

    @Check
    void anyRequestCompletes() throws MPIException {
        Request[] requests = twoAmongNulls();
        deliver(3);
        assertThat(Request.waitAny(requests)).isEqualTo(3);
        assertThat(List.of(requests[1].isNull(), requests[3].isNull())).containsExactly(false, true);
        deliver(1);
        assertThat(Request.testAny(requests)).isEqualTo(1);

        requests = twoAmongNulls();
        deliver(3);
        assertThat(tagAndIndex(Request.testAnyStatus(requests))).containsExactly(3, 3);
        deliver(1);
        assertThat(tagAndIndex(Request.waitAnyStatus(requests))).containsExactly(1, 1);
        assertThat(requests).allMatch(Request::isNull);
    }

    @Check
    void someRequestsComplete() throws MPIException {
        Request[] requests = twoAmongNulls();
        deliver(3);
        assertThat(Request.testSome(requests)).containsExactly(3);
        deliver(1);
        assertThat(Request.waitSomeStatus(requests)).extracting(Status::getTag).containsExactly(1);

        requests = twoAmongNulls();
        deliver(3);
        deliver(1);
        assertThat(Request.waitSome(requests)).containsExactly(1, 3);

        requests = twoAmongNulls();
        deliver(3);
        deliver(1);
        assertThat(Request.testSomeStatus(requests))
                .extracting(Status::getIndex)
                .containsExactly(1, 3);
        assertThat(requests).allMatch(Request::isNull);
    }

    @Check
    void persistentRequestsRunAgain() throws MPIException {
        int[] out = new int[1];
        int[] in = new int[1];
        Prequest[] pair = {
            world.recvInit(in, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG), world.sendInit(out, 1, MPI.INT, next, 0)
        };
        for (int round = 0; round < 100; round++) {
            out[0] = round * size + rank;
            Prequest.startAll(pair);
            assertThat(Request.waitAllStatus(pair)[0].getSource()).isEqualTo(previous);
            assertThat(in[0]).isEqualTo(round * size + previous);
        }
        assertThat(pair).noneMatch(Request::isNull);
        pair[0].free();
        assertThat(pair[0].isNull()).isTrue();
        fails(MPI.ERR_REQUEST, pair[0]::start);
    }

    /** open-mpi/ompi#369. New buffers are made meanwhile, which would take the memory if it had been freed. */
    @Check
    void aPersistentRequestKeepsItsBufferFromTheCollector() throws MPIException {
        for (int length : new int[] {10, 10_000}) {
            int[] expected = ints(length, i -> i + 1);
            Prequest send = world.sendInit(direct(expected), length, MPI.INT, rank, 1);
            for (int round = 0; round < 1_000; round++) {
                if (round % 500 == 0) System.gc();
                IntBuffer in = MPI.newIntBuffer(length);
                send.start();
                world.recv(in, length, MPI.INT, rank, 1);
                send.waitFor();
                assertThat(in.equals(IntBuffer.wrap(expected))).isTrue();
            }
            send.free();
        }
    }

    @Check
    void anActiveRequestCannotBeStarted() throws MPIException {
        Prequest request = world.recvInit(direct(0), 1, MPI.INT, rank, 0);
        request.start();
        fails(MPI.ERR_REQUEST, request::start);
        deliver(0);
        assertThat(request.waitStatus().getSource()).isEqualTo(rank);
    }

    @Check
    void aFreedRequestStillFinishes() throws MPIException {
        IntBuffer in = direct(0);
        Request request = world.iRecv(in, 1, MPI.INT, rank, 9);
        request.free();
        assertThat(request.isNull()).isTrue();
        deliver(9);
        assertThat(in.get(0)).isEqualTo(9);

        int[] large = new int[300_000];
        world.iSend(ints(large.length, i -> i), large.length, MPI.INT, next, 0).free();
        world.recv(large, large.length, MPI.INT, previous, 0);
        assertThat(large).isEqualTo(ints(large.length, i -> i));
    }

    @Check
    void aReceiveIsCancelledUnlessItHasMatched() throws MPIException {
        Request unmatched = receive(0);
        unmatched.cancel();
        assertThat(unmatched.waitStatus().isCancelled()).isTrue();

        Prequest persistent = world.recvInit(direct(0), 1, MPI.INT, rank, 0);
        persistent.start();
        persistent.cancel();
        assertThat(persistent.waitStatus().isCancelled()).isTrue();
        persistent.start();
        deliver(0);
        persistent.cancel();
        Status status = persistent.waitStatus();
        assertThat(status.isCancelled()).isFalse();
        status.setCancelled(true);
        assertThat(status.isCancelled()).isTrue();
        fails(MPI.ERR_REQUEST, MPI.REQUEST_NULL::cancel);
    }
}
