package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * The Linux calls behind single copy. Linking takes tens of milliseconds, so each call is linked at its first use, and
 * pointers go as 64-bit integers, which needs fewer adapters. Each call returns -1 where it is missing or fails.
 */
final class Libc {
    private static final int MFD_CLOEXEC = 1;
    private static final int IOVEC_BYTES = 16;
    private static final ThreadLocal<MemorySegment> IOVECS =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(2 * IOVEC_BYTES, Long.BYTES));

    private Libc() {}

    private static final class Memfd {
        static final @Nullable MethodHandle CREATE =
                link("memfd_create", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT));
    }

    private static final class ProcessVm {
        static final FunctionDescriptor COPY =
                FunctionDescriptor.of(JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        static final @Nullable MethodHandle READ = link("process_vm_readv", COPY);
        static final @Nullable MethodHandle WRITE = link("process_vm_writev", COPY);
    }

    /** Returns the descriptor of a new, empty file in memory. */
    static int memfdCreate(String name) {
        if (Memfd.CREATE == null) return -1;
        try (Arena arena = Arena.ofConfined()) {
            return (int) Memfd.CREATE.invokeExact(arena.allocateFrom(name).address(), MFD_CLOEXEC);
        } catch (Throwable e) {
            throw new IllegalStateException("memfd_create", e);
        }
    }

    /** Copies from or to another process, and returns the number of bytes copied. */
    static long processVmCopy(boolean write, int pid, long local, long remote, long bytes) {
        if (ProcessVm.READ == null || ProcessVm.WRITE == null) return -1;
        long here = IOVECS.get().address();
        long there = here + IOVEC_BYTES;
        RawMemory.putLong(here, local);
        RawMemory.putLong(here + Long.BYTES, bytes);
        RawMemory.putLong(there, remote);
        RawMemory.putLong(there + Long.BYTES, bytes);
        try {
            return write
                    ? (long) ProcessVm.WRITE.invokeExact(pid, here, 1L, there, 1L, 0L)
                    : (long) ProcessVm.READ.invokeExact(pid, here, 1L, there, 1L, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("process_vm_readv or process_vm_writev", e);
        }
    }

    private static @Nullable MethodHandle link(String name, FunctionDescriptor descriptor) {
        Linker linker = Linker.nativeLinker();
        MemorySegment symbol = linker.defaultLookup().find(name).orElse(null);
        return symbol == null ? null : linker.downcallHandle(symbol, descriptor);
    }
}
