package io.mpit.core.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.function.Function;

/** The kinds of memory that users pass, each with a view of its bytes. */
public enum MemoryKind {
    BYTES,
    CHARS,
    SHORTS,
    INTS,
    LONGS,
    FLOATS,
    DOUBLES,
    HEAP_BUFFER,
    HEAP_VIEW,
    DIRECT_BUFFER,
    DIRECT_VIEW,
    AUTOMATIC_SEGMENT,
    HEAP_SEGMENT;

    /** What to pass to the core, and the same bytes for the test to use. */
    public record Memory(Object object, MemorySegment segment) {
        public byte[] toBytes() {
            return segment.toArray(JAVA_BYTE);
        }
    }

    /** Memory that starts with these bytes, padded with zeros to a multiple of eight. */
    public Memory holding(byte[] content) {
        int words = Math.ceilDiv(content.length, Long.BYTES);
        int size = words * Long.BYTES;
        Memory memory = switch (this) {
            case BYTES -> of(new byte[size], MemorySegment::ofArray);
            case CHARS -> of(new char[size / 2], MemorySegment::ofArray);
            case SHORTS -> of(new short[size / 2], MemorySegment::ofArray);
            case INTS -> of(new int[size / 4], MemorySegment::ofArray);
            case LONGS -> of(new long[words], MemorySegment::ofArray);
            case FLOATS -> of(new float[size / 4], MemorySegment::ofArray);
            case DOUBLES -> of(new double[words], MemorySegment::ofArray);
            case HEAP_BUFFER -> of(DoubleBuffer.allocate(words + 3).slice(3, words), MemorySegment::ofBuffer);
            case HEAP_VIEW -> of(ByteBuffer.allocate(size).asIntBuffer(), MemorySegment::ofBuffer);
            case DIRECT_BUFFER -> of(ByteBuffer.allocateDirect(size), MemorySegment::ofBuffer);
            case DIRECT_VIEW ->
                of(ByteBuffer.allocateDirect(size + 8).position(8).asLongBuffer(), MemorySegment::ofBuffer);
            case AUTOMATIC_SEGMENT -> of(Arena.ofAuto().allocate(size), Function.identity());
            case HEAP_SEGMENT -> of(MemorySegment.ofArray(new long[words + 1]).asSlice(8), Function.identity());
        };
        memory.segment.copyFrom(MemorySegment.ofArray(content));
        return memory;
    }

    private static <T> Memory of(T object, Function<T, MemorySegment> view) {
        return new Memory(object, view.apply(object));
    }
}
