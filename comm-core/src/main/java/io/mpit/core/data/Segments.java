package io.mpit.core.data;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.transport.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;

/** Checked access, for memory that an arena can free and for heap memory whose array is hidden. */
final class Segments {
    // The JDK does not say whether a scope can be closed, but each kind of scope has a class of its own.
    private static final Class<?> GLOBAL = Arena.global().scope().getClass();
    private static final Class<?> AUTOMATIC = Arena.ofAuto().scope().getClass();
    private static final Class<?> OF_OBJECT =
            MemorySegment.ofArray(new byte[0]).scope().getClass();

    private Segments() {}

    /** Whether holding the segment, or the buffer that it views, is enough to keep its memory valid. */
    static boolean livesWhileReachable(MemorySegment segment) {
        Class<?> scope = segment.scope().getClass();
        return scope == AUTOMATIC || scope == OF_OBJECT || scope == GLOBAL;
    }

    /** The buffer from index 0 to its capacity, whatever its position and limit. */
    static MemorySegment whole(Buffer buffer) {
        try {
            return MemorySegment.ofBuffer(buffer.duplicate().clear());
        } catch (IllegalArgumentException e) {
            throw new CommException(ErrorClass.BUFFER, "the buffer wraps a string, not an array or native memory", e);
        }
    }

    static void requireAlive(MemorySegment segment) {
        if (!segment.scope().isAlive()) throw closed();
    }

    static void move(MemorySegment segment, long at, long address, long bytes, boolean packing) {
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            // Any thread may make progress on a message, even one in memory that is confined to its sender.
            requireAlive(segment);
            OffHeap.move(segment.address() + at, address, bytes, packing);
            return;
        }
        try {
            if (packing) MemorySegment.copy(segment, at, RawMemory.ALL, address, bytes);
            else MemorySegment.copy(RawMemory.ALL, address, segment, at, bytes);
        } catch (IllegalStateException e) {
            throw closed();
        }
    }

    private static CommException closed() {
        return new CommException(ErrorClass.BUFFER, "the buffer's arena has been closed");
    }
}
