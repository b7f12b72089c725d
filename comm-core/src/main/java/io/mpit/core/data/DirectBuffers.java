package io.mpit.core.data;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the addresses of direct buffers, since asking the JDK allocates. The cache holds buffers weakly and takes no
 * lock: entries are immutable, and a lost update costs one more look-up.
 */
final class DirectBuffers {
    private static final int SLOTS = 4096;
    private static final @Nullable Entry[] CACHE = new Entry[SLOTS];

    /** One buffer's memory, from index 0 to its capacity. */
    static final class Entry extends WeakReference<Buffer> {
        final long address;
        final long size;
        final boolean readOnly;

        /** Set if an arena can free the memory while the buffer is in use, so that each access must be checked. */
        final @Nullable MemorySegment closable;

        private Entry(Buffer buffer, MemorySegment segment) {
            super(buffer);
            address = segment.address();
            size = segment.byteSize();
            readOnly = segment.isReadOnly();
            closable = Segments.livesWhileReachable(segment) ? null : segment;
        }
    }

    private DirectBuffers() {}

    static Entry find(Buffer buffer) {
        int slot = System.identityHashCode(buffer) & (SLOTS - 1);
        Entry entry = CACHE[slot];
        return entry != null && entry.refersTo(buffer) ? entry : findBeside(buffer, slot);
    }

    /** The slot beside takes the entry that is pushed out, so two buffers with one hash can take turns. */
    private static Entry findBeside(Buffer buffer, int slot) {
        Entry entry = CACHE[slot ^ 1];
        if (entry != null && entry.refersTo(buffer)) return entry;
        entry = new Entry(buffer, Segments.whole(buffer));
        Entry pushedOut = CACHE[slot];
        if (pushedOut != null && !pushedOut.refersTo(null)) CACHE[slot ^ 1] = pushedOut;
        CACHE[slot] = entry;
        return entry;
    }
}
