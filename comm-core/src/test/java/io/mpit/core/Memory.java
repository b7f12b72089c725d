package io.mpit.core;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The kinds of memory that choose different protocols, and contents by which a message checks itself. */
enum Memory {
    ARRAY,
    DIRECT,
    SHARED;

    Object allocate(int bytes) {
        return switch (this) {
            case ARRAY -> new byte[bytes];
            case DIRECT -> ByteBuffer.allocateDirect(bytes);
            case SHARED -> SharedBuffers.allocateBuffer(bytes);
        };
    }

    static Object fill(Object memory, int bytes, long seed) {
        MemorySegment data = segment(memory);
        int at = 0;
        for (; at + Long.BYTES <= bytes; at += Long.BYTES) data.set(JAVA_LONG_UNALIGNED, at, word(seed, at));
        for (; at < bytes; at++) data.set(JAVA_BYTE, at, (byte) word(seed, at));
        return memory;
    }

    /** The offset of the first byte that is not as {@link #fill} left it, or -1. */
    static long firstWrong(Object memory, int bytes, long seed) {
        return segment(memory).asSlice(0, bytes).mismatch(segment(fill(new byte[bytes], bytes, seed)));
    }

    static MemorySegment segment(Object memory) {
        return memory instanceof byte[] array
                ? MemorySegment.ofArray(array)
                : MemorySegment.ofBuffer((ByteBuffer) memory);
    }

    private static long word(long seed, int at) {
        return Long.rotateLeft((seed * 31 + at + 1) * 0x9E3779B97F4A7C15L, 29);
    }
}
