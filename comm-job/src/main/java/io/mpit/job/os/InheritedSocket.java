package io.mpit.job.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;

/**
 * A socket that this process was started with. It uses {@code recv} and {@code send}, which refuse a descriptor that
 * was closed on the way here and now stands for one of the JVM's own files.
 */
public final class InheritedSocket {
    private static final MethodHandle RECV = Libc.function("recv", JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
    private static final MethodHandle SEND = Libc.function("send", JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);

    private final int descriptor;

    public InheritedSocket(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Waits for bytes and puts them in a direct buffer; returns their count, which is 0 at the end of the stream. */
    public int read(ByteBuffer into) throws IOException {
        return transfer(RECV, into);
    }

    /** Writes some of the bytes of a direct buffer, and returns their count. */
    public int write(ByteBuffer from) throws IOException {
        return transfer(SEND, from);
    }

    private int transfer(MethodHandle function, ByteBuffer buffer) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = Libc.callState(arena);
            while (true) {
                int count = call(function, state, MemorySegment.ofBuffer(buffer));
                if (count >= 0) {
                    buffer.position(buffer.position() + count);
                    return count;
                }
                if (Libc.errno(state) != Libc.EINTR) throw new IOException(Libc.describe(Libc.errno(state)));
            }
        }
    }

    private int call(MethodHandle function, MemorySegment state, MemorySegment bytes) {
        try {
            return (int) (long) function.invokeExact(state, descriptor, bytes, bytes.byteSize(), 0);
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
    }
}
