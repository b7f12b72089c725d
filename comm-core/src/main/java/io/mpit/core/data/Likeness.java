package io.mpit.core.data;

import java.lang.reflect.Array;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Recognises memory that a {@link Payload} would bind just as it bound some earlier memory, without keeping that alive:
 * the same direct buffer, an array of the same class and length, or null again. It recognises no other kind.
 */
public final class Likeness {
    private boolean isNull;
    private DirectBuffers.@Nullable Entry direct;
    private @Nullable Class<?> arrayClass;
    private int length;

    public void take(@Nullable Object memory) {
        isNull = memory == null;
        direct = null;
        arrayClass = null;
        if (memory instanceof Buffer buffer && buffer.isDirect()) {
            DirectBuffers.Entry entry = DirectBuffers.find(buffer);
            if (entry.closable == null) direct = entry;
        } else if (memory != null && HeapArrays.shiftOf(memory) >= 0) {
            arrayClass = memory.getClass();
            length = Array.getLength(memory);
        }
    }

    public boolean matches(@Nullable Object memory) {
        if (memory == null) return isNull;
        if (direct != null) return memory instanceof Buffer buffer && direct.refersTo(buffer);
        return memory.getClass() == arrayClass && Array.getLength(memory) == length;
    }
}
