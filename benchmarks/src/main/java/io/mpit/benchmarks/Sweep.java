package io.mpit.benchmarks;

import static io.mpit.benchmarks.Figures.KIB;
import static io.mpit.benchmarks.Figures.MIB;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;

/** Messages between two ranks, by size, kind of memory and form of call. Its twin is {@code sweep.c}. */
public final class Sweep {
    private static final int[] ALL_SIZES = {
        0,
        1,
        8,
        33,
        100,
        256,
        1000,
        2 * KIB,
        4 * KIB,
        8 * KIB,
        8 * KIB + 1,
        16 * KIB,
        32 * KIB,
        50_001,
        64 * KIB,
        128 * KIB,
        300_007,
        MIB,
        4 * MIB,
        16 * MIB + 1,
        64 * MIB
    };
    private static final int[] SOME_SIZES = {8, 256, 4 * KIB, 16 * KIB, 64 * KIB, MIB};
    private static final int LARGEST = 64 * MIB;
    private static final int WINDOW = 32;
    private static final int CACHE_LINE = 64;

    private final int rank = COMM_WORLD.getRank();
    private final int peer = 1 - rank;
    private final Figures figures = new Figures();
    private final Request[] window = new Request[WINDOW];
    private final Map<Integer, Prequest[]> persistent = new HashMap<>();

    private Sweep() throws MPIException {
        byte[] outArray = new byte[LARGEST];
        byte[] inArray = new byte[LARGEST];
        Arrays.fill(outArray, (byte) 1);
        ByteBuffer out = MPI.newByteBuffer(LARGEST).put(0, outArray);
        ByteBuffer in = MPI.newByteBuffer(LARGEST);
        ByteBuffer outDirect = ByteBuffer.allocateDirect(LARGEST).put(0, outArray);
        ByteBuffer inDirect = ByteBuffer.allocateDirect(LARGEST);
        ByteBuffer outHeap = ByteBuffer.wrap(outArray);
        ByteBuffer inHeap = ByteBuffer.wrap(inArray);

        addForms("", out, in);
        addForms("direct_", outDirect, inDirect);
        addForms("array_", outArray, inArray);
        figures.add("heap_pingpong", 2, n -> pingPong(outHeap, inHeap, n, peer, 1), SOME_SIZES);
        figures.add("wildcard", 2, n -> pingPong(out, in, n, MPI.ANY_SOURCE, MPI.ANY_TAG), SOME_SIZES);
        figures.add("nonblocking", 2, n -> nonBlocking(out, in, n), SOME_SIZES);
        figures.add("persistent", 2, n -> persistent(out, in, n), SOME_SIZES);
    }

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        new Sweep().figures.run(args);
        MPI.Finalize();
    }

    private void addForms(String memory, Object out, Object in) {
        figures.add(memory + "pingpong", 2, n -> pingPong(out, in, n, peer, 1), ALL_SIZES);
        figures.add(memory + "touched", 2, n -> touched(in, n), SOME_SIZES);
        figures.add(memory + "exchange", 1, n -> exchange(out, in, n), SOME_SIZES);
        figures.add(memory + "stream", WINDOW, n -> stream(out, in, n), SOME_SIZES);
    }

    private void pingPong(Object out, Object in, int bytes, int source, int tag) throws MPIException {
        if (rank == 0) COMM_WORLD.send(out, bytes, BYTE, peer, 1);
        COMM_WORLD.recv(in, bytes, BYTE, source, tag);
        if (rank == 1) COMM_WORLD.send(out, bytes, BYTE, peer, 1);
    }

    /** Each side changes the data before it sends it back, so that it must really cross between the caches. */
    private void touched(Object data, int bytes) throws MPIException {
        if (rank == 1) COMM_WORLD.recv(data, bytes, BYTE, peer, 1);
        if (data instanceof byte[] array) {
            for (int at = 0; at < bytes; at += CACHE_LINE) array[at]++;
        } else {
            Workloads.touch((ByteBuffer) data, bytes);
        }
        COMM_WORLD.send(data, bytes, BYTE, peer, 1);
        if (rank == 0) COMM_WORLD.recv(data, bytes, BYTE, peer, 1);
    }

    private void exchange(Object out, Object in, int bytes) throws MPIException {
        COMM_WORLD.sendRecv(out, bytes, BYTE, peer, 1, in, bytes, BYTE, peer, 1);
    }

    private void stream(Object out, Object in, int bytes) throws MPIException {
        for (int i = 0; i < WINDOW; i++) {
            window[i] = rank == 0
                    ? COMM_WORLD.iSend(out, bytes, BYTE, peer, 2)
                    : COMM_WORLD.iRecv(in, bytes, BYTE, peer, 2);
        }
        Request.waitAll(window);
        if (rank == 1) COMM_WORLD.send(out, 0, BYTE, peer, 3);
        else COMM_WORLD.recv(in, 0, BYTE, peer, 3);
    }

    private void nonBlocking(ByteBuffer out, ByteBuffer in, int bytes) throws MPIException {
        if (rank == 0) COMM_WORLD.iSend(out, bytes, BYTE, peer, 1).waitFor();
        COMM_WORLD.iRecv(in, bytes, BYTE, peer, 1).waitFor();
        if (rank == 1) COMM_WORLD.iSend(out, bytes, BYTE, peer, 1).waitFor();
    }

    private void persistent(ByteBuffer out, ByteBuffer in, int bytes) throws MPIException {
        Prequest[] inTurn = persistent.get(bytes);
        if (inTurn == null) {
            inTurn = new Prequest[2];
            inTurn[rank] = COMM_WORLD.sendInit(out, bytes, BYTE, peer, 1);
            inTurn[peer] = COMM_WORLD.recvInit(in, bytes, BYTE, peer, 1);
            persistent.put(bytes, inTurn);
        }
        for (Prequest request : inTurn) {
            request.start();
            request.waitFor();
        }
    }
}
