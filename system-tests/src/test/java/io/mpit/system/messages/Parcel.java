package io.mpit.system.messages;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/**
 * Memory for a message that checks itself: a sequence number, a body that depends on it, and a checksum of both. A
 * message too short for that is a piece of the body alone.
 */
final class Parcel {
    /** The kinds of memory that choose different protocols. */
    enum Kind {
        ARRAY,
        DIRECT,
        SHARED;

        private static final Kind[] ALL = values();

        /** Each in turn. */
        static Kind of(int number) {
            return ALL[number % ALL.length];
        }
    }

    private static final int FRAMING_BYTES = Long.BYTES + Integer.BYTES;
    private static final byte GUARD = 0x5A;

    /** Its length is prime, so a fragment in the wrong place never looks right. */
    private static final byte[] NOISE = new byte[65_521];

    static {
        new SplittableRandom(1).nextBytes(NOISE);
    }

    private final ByteBuffer view;
    private final Object memory;

    Parcel(Kind kind, int mostBytes) {
        view = switch (kind) {
            case ARRAY -> ByteBuffer.allocate(mostBytes + 1);
            case DIRECT -> ByteBuffer.allocateDirect(mostBytes + 1);
            case SHARED -> MPI.newByteBuffer(mostBytes + 1);
        };
        memory = view.hasArray() ? view.array() : view;
        view.order(ByteOrder.BIG_ENDIAN);
    }

    Object memory() {
        return memory;
    }

    void send(Comm comm, long sequence, int bytes, int to, int tag) throws MPIException {
        comm.send(seal(sequence, bytes), bytes, MPI.BYTE, to, tag);
    }

    Request startSend(Comm comm, long sequence, int bytes, int to, int tag) throws MPIException {
        return comm.iSend(seal(sequence, bytes), bytes, MPI.BYTE, to, tag);
    }

    void receive(Comm comm, long sequence, int bytes, int from, int tag) throws MPIException {
        view.put(bytes, GUARD);
        check(comm.recv(memory, bytes + 1, MPI.BYTE, from, tag), sequence, bytes);
    }

    Request startReceive(Comm comm, int bytes, int from, int tag) throws MPIException {
        view.put(bytes, GUARD);
        return comm.iRecv(memory, bytes + 1, MPI.BYTE, from, tag);
    }

    /** Writes the message, and returns its memory. */
    Object seal(long sequence, int bytes) {
        int from = start(sequence);
        for (int at = 0; at < bytes; at += NOISE.length - from, from = 0) {
            view.put(at, NOISE, from, Math.min(bytes - at, NOISE.length - from));
        }
        if (bytes >= FRAMING_BYTES) view.putLong(0, sequence).putInt(bytes - Integer.BYTES, checksum(bytes));
        return memory;
    }

    /** Checks what one of this parcel's receives got. */
    void check(Status status, long sequence, int bytes) throws MPIException {
        int count = status.getCount(MPI.BYTE);
        if (count != bytes) throw wrong(sequence, bytes, "came with " + count);
        if (view.get(bytes) != GUARD) throw wrong(sequence, bytes, "wrote past its end");
        check(sequence, bytes);
    }

    void check(long sequence, int bytes) {
        if (bytes < FRAMING_BYTES) {
            for (int at = 0; at < bytes; at++) {
                if (view.get(at) != NOISE[(start(sequence) + at) % NOISE.length]) {
                    throw wrong(sequence, bytes, "is wrong at " + at);
                }
            }
        } else if (view.getLong(0) != sequence) {
            throw wrong(sequence, bytes, "has the number " + view.getLong(0));
        } else if (view.getInt(bytes - Integer.BYTES) != checksum(bytes)) {
            throw wrong(sequence, bytes, "fails its checksum");
        }
    }

    private int checksum(int bytes) {
        CRC32C sum = new CRC32C();
        sum.update(view.slice(0, bytes - Integer.BYTES));
        return (int) sum.getValue();
    }

    private static int start(long sequence) {
        return Math.floorMod(sequence * 7_919, NOISE.length);
    }

    private static AssertionError wrong(long sequence, int bytes, String fault) {
        return new AssertionError("message " + sequence + " of " + bytes + " bytes " + fault);
    }
}
