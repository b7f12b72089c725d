package io.mpit.system.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Point-to-point calls and their buffers, on an even number of ranks. */
final class MessageChecks extends Checks {
    @Check
    void everyPrimitiveTravelsBetweenArraysAndDirectBuffers() throws MPIException {
        throughDirectBuffer(new byte[] {-1, 2, 3}, MPI.BYTE, MPI.newByteBuffer(3));
        throughDirectBuffer(new boolean[] {true, false, true}, MPI.BOOLEAN, MPI.newByteBuffer(3));
        throughDirectBuffer(new char[] {'a', 0xffff, 'c'}, MPI.CHAR, MPI.newCharBuffer(3));
        throughDirectBuffer(new short[] {-1, 2, 3}, MPI.SHORT, MPI.newShortBuffer(3));
        throughDirectBuffer(new int[] {-1, 2, 3}, MPI.INT, MPI.newIntBuffer(3));
        throughDirectBuffer(new long[] {-1, 1L << 40, 3}, MPI.LONG, MPI.newLongBuffer(3));
        throughDirectBuffer(new float[] {-1, 2.5f, 3}, MPI.FLOAT, MPI.newFloatBuffer(3));
        throughDirectBuffer(new double[] {-1, 1e300, 3}, MPI.DOUBLE, MPI.newDoubleBuffer(3));
    }

    private void throughDirectBuffer(Object array, Datatype type, Buffer direct) throws MPIException {
        Object back = Array.newInstance(array.getClass().componentType(), 3);
        Status status = world.sendRecv(array, 3, type, next, 1, direct, 3, type, previous, 1);
        world.sendRecv(direct, 3, type, previous, 2, back, 3, type, next, 2);
        assertThat(status.getCount(type)).isEqualTo(3);
        assertThat(back).isEqualTo(array);
    }

    @Check
    void positionLimitAndByteOrderAreIgnored() throws MPIException {
        ByteBuffer filled = ByteBuffer.allocateDirect(8).order(ByteOrder.BIG_ENDIAN);
        filled.putInt(1).putInt(2).limit(5).position(3);
        int[] array = new int[4];
        IntBuffer wrapped = IntBuffer.wrap(array, 3, 1);
        world.sendRecv(filled, 2, MPI.INT, next, 0, wrapped, 2, MPI.INT, previous, 0);

        IntBuffer raw =
                filled.duplicate().clear().order(ByteOrder.nativeOrder()).asIntBuffer();
        assertThat(array).containsExactly(raw.get(0), raw.get(1), 0, 0);
        assertThat(List.of(filled.position(), filled.limit(), wrapped.position(), wrapped.limit()))
                .containsExactly(3, 5, 3, 4);
    }

    @Check
    void slicesSelectPartsOfArraysAndBuffers() throws MPIException {
        int[] into = {9, 9, 9, 9, 9};
        IntBuffer from = MPI.slice(direct(1, 2, 3, 4), 2);
        world.sendRecv(from, 2, MPI.INT, next, 0, MPI.slice(into, 1), 4, MPI.INT, previous, 0);
        assertThat(into).containsExactly(9, 3, 4, 9, 9);
    }

    @Check
    void anArrayOfAnotherTypeIsRawMemory() throws MPIException {
        int[] into = new int[2];
        Status status = world.sendRecv(new int[] {-1, -1}, 4, MPI.BYTE, next, 0, into, 1, MPI.LONG, previous, 0);
        assertThat(into).containsExactly(-1, 0);
        assertThat(status.getCount(MPI.SHORT)).isEqualTo(2);
        assertThat(status.getCount(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
    }

    @Check
    void wildcardsReportTheSourceAndTag() throws MPIException {
        world.send(null, 0, MPI.INT, next, Integer.MAX_VALUE - rank);
        Status status = world.recv(null, 0, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        assertThat(List.of(status.getSource(), status.getTag(), status.getError(), status.getIndex()))
                .containsExactly(previous, Integer.MAX_VALUE - previous, MPI.SUCCESS, 0);
        assertThat(status.isCancelled()).isFalse();
    }

    @Check
    void procNullCompletesAtOnce() throws MPIException {
        int[] data = {7};
        world.send(data, 1, MPI.INT, MPI.PROC_NULL, 3);
        world.iSend(data, 1, MPI.INT, MPI.PROC_NULL, 3).waitFor();
        Message message = new Message();
        Status probed = message.mProbe(MPI.PROC_NULL, 3, world);
        assertThat(message.isNoProc()).isTrue();
        assertThat(message.isNull()).isFalse();
        for (Status status : List.of(
                probed,
                message.mRecv(data, 1, MPI.INT),
                world.recv(data, 1, MPI.INT, MPI.PROC_NULL, 3),
                world.iRecv(data, 1, MPI.INT, MPI.PROC_NULL, 3).waitStatus(),
                world.sendRecvReplace(data, 1, MPI.INT, MPI.PROC_NULL, 3, MPI.PROC_NULL, 3),
                world.probe(MPI.PROC_NULL, 3),
                world.iProbe(MPI.PROC_NULL, 3))) {
            assertThat(List.of(status.getSource(), status.getTag(), status.getCount(MPI.INT)))
                    .containsExactly(MPI.PROC_NULL, MPI.ANY_TAG, 0);
        }
        assertThat(message.isNull()).isTrue();
        assertThat(data).containsExactly(7);
    }

    @Check
    void oneArrayMayBeSentAndReceivedInOneCall() throws MPIException {
        for (int length : new int[] {1, 300_000}) {
            int[] data = ints(length, i -> i + rank);
            world.sendRecv(data, length, MPI.INT, next, 0, data, length, MPI.INT, previous, 0);
            assertThat(data).isEqualTo(ints(length, i -> i + previous));
            Status status = world.sendRecvReplace(data, length, MPI.INT, previous, 1, next, 1);
            assertThat(data).isEqualTo(ints(length, i -> i + rank));
            assertThat(status.getSource()).isEqualTo(next);
        }
    }

    @Check
    void everySendModeDelivers() throws MPIException {
        byte[] room = new byte[5 * (Integer.BYTES + MPI.BSEND_OVERHEAD)];
        MPI.attachBuffer(room);
        int[] received = new int[20];
        Request[] receives = new Request[received.length];
        for (int i = 0; i < receives.length; i++) {
            receives[i] = world.iRecv(MPI.slice(received, i), 1, MPI.INT, previous, 0);
        }
        world.barrier();

        world.send(new int[] {0}, 1, MPI.INT, next, 0);
        world.bSend(new int[] {1}, 1, MPI.INT, next, 0);
        world.sSend(new int[] {2}, 1, MPI.INT, next, 0);
        world.rSend(new int[] {3}, 1, MPI.INT, next, 0);
        Request.waitAll(new Request[] {
            world.iSend(direct(4), 1, MPI.INT, next, 0),
            world.ibSend(direct(5), 1, MPI.INT, next, 0),
            world.isSend(direct(6), 1, MPI.INT, next, 0),
            world.irSend(direct(7), 1, MPI.INT, next, 0),
            world.iSend(new int[] {8}, 1, MPI.INT, next, 0),
            world.ibSend(new int[] {9}, 1, MPI.INT, next, 0),
            world.isSend(new int[] {10}, 1, MPI.INT, next, 0),
            world.irSend(new int[] {11}, 1, MPI.INT, next, 0)
        });
        Prequest[] persistent = {
            world.sendInit(direct(12), 1, MPI.INT, next, 0),
            world.bSendInit(direct(13), 1, MPI.INT, next, 0),
            world.sSendInit(direct(14), 1, MPI.INT, next, 0),
            world.rSendInit(direct(15), 1, MPI.INT, next, 0),
            world.sendInit(new int[] {16}, 1, MPI.INT, next, 0),
            world.bSendInit(new int[] {17}, 1, MPI.INT, next, 0),
            world.sSendInit(new int[] {18}, 1, MPI.INT, next, 0),
            world.rSendInit(new int[] {19}, 1, MPI.INT, next, 0)
        };
        Prequest.startAll(persistent);
        Request.waitAll(persistent);
        Request.waitAll(receives);

        assertThat(received).isEqualTo(ints(received.length, i -> i));
        assertThat(MPI.detachBuffer()).isSameAs(room);
    }

    @Check
    void synchronousSendsWaitForTheirReceive() throws MPIException {
        Prequest persistent = world.sSendInit(direct(2), 1, MPI.INT, next, 0);
        Request send = world.isSend(direct(1), 1, MPI.INT, next, 0);
        persistent.start();
        world.probe(previous, 0);
        assertThat(send.test()).isFalse();
        assertThat(persistent.test()).isFalse();
        world.barrier();
        for (int i = 0; i < 2; i++) world.recv(new int[1], 1, MPI.INT, previous, 0);
        Request.waitAll(new Request[] {send, persistent});
    }

    @Check
    void bufferedSendsCopyAndNeedRoom() throws MPIException {
        int[] data = ints(200_000, i -> i + rank);
        fails(MPI.ERR_BUFFER, () -> world.bSend(data, data.length, MPI.INT, next, 0));
        MPI.attachBuffer(new byte[data.length * Integer.BYTES + MPI.BSEND_OVERHEAD]);
        fails(MPI.ERR_BUFFER, () -> MPI.attachBuffer(new byte[1000]));
        world.bSend(data, data.length, MPI.INT, next, 0);
        world.recv(data, data.length, MPI.INT, previous, 0);
        MPI.detachBuffer();
        assertThat(data).isEqualTo(ints(data.length, i -> i + previous));
    }

    @Check
    void probesLeaveTheMessage() throws MPIException {
        assertThat(world.iProbe(previous, 5)).isNull();
        world.barrier();
        world.send(new long[] {1, 2, 3}, 3, MPI.LONG, next, 5);
        assertThat(world.probe(MPI.ANY_SOURCE, MPI.ANY_TAG).getCount(MPI.LONG)).isEqualTo(3);
        assertThat(world.iProbe(previous, MPI.ANY_TAG).getTag()).isEqualTo(5);
        world.recv(new long[3], 3, MPI.LONG, previous, 5);
        assertThat(world.iProbe(previous, 5)).isNull();
    }

    @Check
    void matchedProbesTakeTheMessage() throws MPIException {
        Message first = new Message();
        Message later = new Message();
        assertThat(first.imProbe(previous, 0, world)).isNull();
        assertThat(first.isNull()).isTrue();
        fails(MPI.ERR_REQUEST, () -> first.mRecv(new int[1], 1, MPI.INT));
        world.barrier();
        for (int i = 1; i <= 3; i++) world.send(new int[] {i}, 1, MPI.INT, next, 0);

        int[] array = new int[1];
        IntBuffer buffer = direct(0);
        assertThat(first.mProbe(previous, 0, world).getCount(MPI.INT)).isEqualTo(1);
        assertThat(List.of(first.isNull(), first.isNoProc())).containsExactly(false, false);
        while (later.imProbe(MPI.ANY_SOURCE, MPI.ANY_TAG, world) == null) Thread.onSpinWait();
        assertThat(later.imRecv(buffer, 1, MPI.INT).waitStatus().getSource()).isEqualTo(previous);
        assertThat(buffer.get(0)).isEqualTo(2);
        assertThat(first.mRecv(array, 1, MPI.INT).getSource()).isEqualTo(previous);
        assertThat(array).containsExactly(1);
        assertThat(List.of(first.isNull(), later.isNull())).containsExactly(true, true);
        first.mProbe(previous, 0, world);
        first.imRecv(array, 1, MPI.INT).waitFor();
        assertThat(array).containsExactly(3);
    }

    @Check
    void aRankMaySendToItself() throws MPIException {
        int[] data = {rank};
        MPI.COMM_SELF.send(data, 1, MPI.INT, 0, 0);
        world.send(new int[] {-1}, 1, MPI.INT, rank, 0);
        world.recv(data, 1, MPI.INT, rank, 0);
        assertThat(data).containsExactly(-1);
        MPI.COMM_SELF.recv(data, 1, MPI.INT, 0, 0);
        assertThat(data).containsExactly(rank);
    }
}
