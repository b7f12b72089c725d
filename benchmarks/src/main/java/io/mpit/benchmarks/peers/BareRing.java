package io.mpit.benchmarks.peers;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;
import mpi.MPIException;

/** The floor: one cache line per word, with no lock and no matching. The workloads' replies keep it from overflowing. */
public final class BareRing extends Pipe {
    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int LINE = 64;
    private static final int RING_BYTES = 256 << 10;

    private final ByteBuffer rings;
    private long sent;
    private long received;

    private BareRing() throws IOException, MPIException {
        Path file = sharedDirectory().resolve("rings");
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            rings = channel.map(FileChannel.MapMode.READ_WRITE, 0, 2 * RING_BYTES);
        }
        MPI.COMM_WORLD.barrier();
        if (rank == 0) {
            Files.delete(file);
            Files.delete(file.getParent());
        }
    }

    public static void main(String[] args) throws IOException, MPIException {
        MPI.Init(args);
        new BareRing().measure();
        MPI.Finalize();
    }

    @Override
    void send(long word) {
        int line = line(rank, ++sent);
        WORD.set(rings, line + Long.BYTES, word);
        WORD.setRelease(rings, line, sent);
    }

    @Override
    long receive() {
        int line = line(1 - rank, ++received);
        while ((long) WORD.getAcquire(rings, line) != received) Thread.onSpinWait();
        return (long) WORD.get(rings, line + Long.BYTES);
    }

    private static int line(int writer, long number) {
        return writer * RING_BYTES + (int) (number * LINE & (RING_BYTES - 1));
    }
}
