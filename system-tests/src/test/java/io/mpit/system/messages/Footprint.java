package io.mpit.system.messages;

import io.mpit.Mpit;
import io.mpit.system.messages.Parcel.Kind;
import java.nio.ByteBuffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;

/** Memory stays bounded, and stays while it is in use. */
final class Footprint {
    private static final int MIB = 1 << 20;

    private Footprint() {}

    /** Rank 1 sends to rank 0, which waits for rank 2, which waits until rank 1 is being held back. */
    static void flood(Rank rank, int count, int bytes) throws MPIException {
        long[] sender = {Rank.pid(), rank.total("comm_throttled_messages")};
        long[] message = new long[bytes / Long.BYTES];
        long heapBefore = rank.number() == 0 ? Rank.liveHeapBytes() : 0;
        rank.world().bcast(sender, 2, MPI.LONG, 1);
        if (rank.number() == 1) {
            for (int i = 0; i < count; i++) {
                message[0] = i;
                message[message.length - 1] = i;
                rank.world().send(message, message.length, MPI.LONG, 0, 0);
            }
        } else if (rank.number() == 2) {
            try (Mpit other = Mpit.attach(sender[0])) {
                Rank.until(() -> other.snapshot().readLong("comm_throttled_messages") > sender[1]);
            }
            rank.signal(0);
        } else {
            rank.awaitSignal(2);
            long bound = rank.setting("comm_unexpected_limit");
            long held = Rank.liveHeapBytes() - heapBefore + rank.total("comm_unexpected_memory");
            Rank.requireAtMost(held, bound, "the memory of the waiting messages");
            for (int i = 0; i < count; i++) {
                rank.world().recv(message, message.length, MPI.LONG, 1, 0);
                if (message[0] != i || message[message.length - 1] != i) throw new AssertionError("message " + i);
            }
            Rank.requireAtMost(rank.total("comm_unexpected_queue_bytes_peak"), bound, "the most data that waited");
        }
    }

    /** Without reuse these would take 10 GiB. */
    static void droppedBuffers(Rank rank) {
        for (int i = 0; i < 10_000; i++) {
            ByteBuffer buffer = MPI.newByteBuffer(MIB);
            Rank.require(buffer.get(MIB / 2) == 0, "a new buffer is zeroed");
            for (int at = 0; at < MIB; at += 4096) buffer.put(at, (byte) 1);
        }
        for (int i = 0; i < 1_000_000; i++) MPI.newByteBuffer(8).putLong(0, i);
        Rank.require(rank.total("comm_shared_buffer_fallbacks") == 0, "the budget for shared buffers was enough");
        Rank.requireAtMost(Long.parseLong(Rank.status(Rank.pid(), "VmHWM")) >> 10, 640, "the most MiB resident");
    }

    /** Only the request holds the buffer, and new ones would take its memory if that were not enough. */
    static void forgottenBuffer(Rank rank) throws MPIException {
        int bytes = 100_000;
        for (Kind kind : new Kind[] {Kind.DIRECT, Kind.SHARED}) {
            if (rank.number() == 1) {
                Parcel parcel = new Parcel(kind, bytes);
                for (int i = 0; i < 1_000; i++) parcel.receive(rank.world(), 5, bytes, 0, 0);
                continue;
            }
            Prequest send = rank.world().sendInit(new Parcel(kind, bytes).seal(5, bytes), bytes, MPI.BYTE, 1, 0);
            for (int i = 0; i < 1_000; i++) {
                if (i % 500 == 0) System.gc();
                send.start();
                if (i % 500 < 50) new Parcel(kind, bytes).seal(6, 12);
                send.waitFor();
            }
            send.free();
        }
    }
}
