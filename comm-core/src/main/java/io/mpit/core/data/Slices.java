package io.mpit.core.data;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers how much of its parent lies before a slice that stands for a pointer, so that a type with negative
 * displacements may reach back into it. A buffer does not tell that itself. Remembering is slow and such types are
 * rare, so it starts when the first is made.
 */
public final class Slices {
    private static final Map<Key, Long> BYTES_BEFORE = new ConcurrentHashMap<>();
    private static final ReferenceQueue<Buffer> COLLECTED = new ReferenceQueue<>();
    private static volatile boolean wanted;

    private Slices() {}

    /** Returns the slice, which starts so many bytes into its parent. */
    public static <B extends Buffer> B of(B slice, Buffer parent, long byteOffset) {
        if (wanted) remember(slice, bytesBefore(parent) + byteOffset);
        return slice;
    }

    static void startRemembering() {
        wanted = true;
    }

    static long bytesBefore(@Nullable Object memory) {
        return memory instanceof Buffer buffer ? BYTES_BEFORE.getOrDefault(new Key(buffer, null), 0L) : 0;
    }

    private static void remember(Buffer slice, long bytesBefore) {
        for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
            BYTES_BEFORE.remove((Key) gone);
        }
        BYTES_BEFORE.put(new Key(slice, COLLECTED), bytesBefore);
    }

    /** Buffers are equal by content, so this compares their identity. */
    private static final class Key extends WeakReference<Buffer> {
        private final int hash;

        Key(Buffer buffer, @Nullable ReferenceQueue<Buffer> queue) {
            super(buffer, queue);
            hash = System.identityHashCode(buffer);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (other == this) return true;
            Buffer buffer = get();
            return buffer != null && other instanceof Key key && key.refersTo(buffer);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
