package io.mpit.system.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.mpit.Mpit;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Every rank sends every other 1 MiB from each kind of buffer, and checks what it gets. With the argument "guarded" no
 * other process may look into its memory.
 */
public final class AllPairs {
    private static final int BYTES = 1 << 20;
    private static final int PR_SET_DUMPABLE = 4;
    private static final List<IntFunction<ByteBuffer>> KINDS =
            List.of(ByteBuffer::allocate, ByteBuffer::allocateDirect, MPI::newByteBuffer);

    private AllPairs() {}

    public static void main(String[] arguments) throws Throwable {
        if (List.of(arguments).contains("guarded")) forbidTracing();
        MPI.Init(arguments);
        Intracomm world = MPI.COMM_WORLD;
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            PvarHandle refused = session.handle(mpit.pvar("comm_single_copy_fallbacks"));
            refused.start();
            for (IntFunction<ByteBuffer> kind : KINDS) exchange(world, kind.apply(BYTES), kind.apply(BYTES));
            for (int i = 0; i < 1000; i++) world.barrier();
            long[] total = {refused.readLong()};
            world.allReduce(total, 1, MPI.LONG, MPI.SUM);
            if (world.getRank() == 0) System.out.println("all arrived\ncopies refused: " + total[0]);
        }
        MPI.Finalize();
    }

    private static void exchange(Intracomm world, ByteBuffer out, ByteBuffer in) throws MPIException {
        int rank = world.getRank();
        int size = world.getSize();
        out.put(0, contentOf(rank));
        for (int step = 1; step < size; step++) {
            int source = (rank + size - step) % size;
            world.sendRecv(out, BYTES, MPI.BYTE, (rank + step) % size, 0, in, BYTES, MPI.BYTE, source, 0);
            if (!in.equals(ByteBuffer.wrap(contentOf(source)))) throw new AssertionError("wrong data from " + source);
        }
    }

    private static byte[] contentOf(int rank) {
        byte[] bytes = new byte[BYTES];
        new Random(rank).nextBytes(bytes);
        return bytes;
    }

    private static void forbidTracing() throws Throwable {
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG);
        int status = (int) linker.downcallHandle(linker.defaultLookup().findOrThrow("prctl"), type)
                .invokeExact(PR_SET_DUMPABLE, 0L);
        if (status != 0) throw new AssertionError("prctl failed");
    }
}
