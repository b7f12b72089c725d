package io.mpit.core.collective;

import io.mpit.core.SharedBuffers;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of a collective. A small block is its own. A larger one is borrowed from the process, and is memory
 * that peers can copy to directly.
 */
final class Scratch {
    private static final long OWN_BYTES = 4 << 10;

    /** The most that the process keeps between calls. */
    private static final long KEPT_BYTES = 32 << 20;

    /** The block that came back last is at the end. Guards {@link #spareBytes}. */
    private static final List<MemorySegment> SPARE = new ArrayList<>();

    private static long spareBytes;

    private MemorySegment own = MemorySegment.NULL;
    private @Nullable MemorySegment borrowed;
    private long ownAddress;

    /** The address of so many bytes, which last until {@link #release}. */
    long acquire(long bytes) {
        if (bytes > OWN_BYTES) {
            borrowed = borrow(bytes);
            return borrowed.address();
        }
        if (ownAddress == 0) {
            own = allocate(OWN_BYTES);
            ownAddress = own.address();
        }
        return ownAddress;
    }

    void release() {
        if (borrowed == null) return;
        giveBack(borrowed);
        borrowed = null;
    }

    private static MemorySegment borrow(long bytes) {
        synchronized (SPARE) {
            for (int i = SPARE.size() - 1; i >= 0; i--) {
                if (SPARE.get(i).byteSize() < bytes) continue;
                spareBytes -= SPARE.get(i).byteSize();
                return SPARE.remove(i);
            }
        }
        return allocate(bytes > KEPT_BYTES ? bytes : Long.highestOneBit(bytes - 1) << 1);
    }

    private static void giveBack(MemorySegment block) {
        if (block.byteSize() > KEPT_BYTES) return;
        synchronized (SPARE) {
            SPARE.add(block);
            spareBytes += block.byteSize();
            while (spareBytes > KEPT_BYTES) spareBytes -= SPARE.removeFirst().byteSize();
        }
    }

    private static MemorySegment allocate(long bytes) {
        try {
            return SharedBuffers.allocate(bytes);
        } catch (OutOfMemoryError e) {
            throw new CommException(ErrorClass.NO_MEM, "there is no room for " + bytes + " bytes of working memory", e);
        }
    }
}
