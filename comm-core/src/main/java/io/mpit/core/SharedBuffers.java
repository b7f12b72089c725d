package io.mpit.core;

import io.mpit.transport.SharedPool;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The fastest memory to send from and receive into: ranks on one machine copy it directly. It is zeroed, lasts as long
 * as it is reachable, and needs no endpoint. Small blocks, and any past the budget, are ordinary off-heap memory.
 */
public final class SharedBuffers {
    static final SharedPool POOL = new SharedPool(CoreSettings.SHARED_BUFFER_LIMIT.asLong());

    /** Smaller messages go through the ring whatever their memory. */
    private static final int SMALLEST_SHARED = 8 << 10;

    private static final int CACHE_LINE = 64;

    private SharedBuffers() {}

    /** Shows the pool to tools once it is used, which spares most programs' start-up the work. */
    private static final class Shown {
        static final SharedPool POOL = SharedBuffers.POOL;

        static {
            CoreVariables.SHARED_BUFFER_BYTES.ofProcess().from(POOL::usedBytes);
            CoreVariables.SHARED_BUFFER_FALLBACKS.ofProcess().from(POOL::refusals);
        }
    }

    public static MemorySegment allocate(long bytes) {
        MemorySegment shared = shared(bytes);
        return shared != null ? shared : Arena.ofAuto().allocate(bytes, CACHE_LINE);
    }

    /** A direct buffer in native byte order. */
    public static ByteBuffer allocateBuffer(int bytes) {
        MemorySegment shared = shared(bytes);
        return (shared != null ? shared.asByteBuffer() : ByteBuffer.allocateDirect(bytes))
                .order(ByteOrder.nativeOrder());
    }

    /** Whether ranks on this machine can copy straight from memory at this address. */
    public static boolean isShared(long address) {
        return handleOf(address) != SharedPool.NOT_SHARED;
    }

    static long handleOf(long address) {
        return POOL.handleOf(address);
    }

    private static @Nullable MemorySegment shared(long bytes) {
        return bytes < SMALLEST_SHARED ? null : Shown.POOL.allocate(bytes);
    }
}
