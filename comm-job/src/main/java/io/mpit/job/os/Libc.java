package io.mpit.job.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** The binding of the C library. Linking takes milliseconds, so each function is linked by the class that calls it. */
@SuppressWarnings("restricted") // Calling the C library is this class's purpose.
final class Libc {
    static final int EINTR = 4;

    private static final Linker LINKER = Linker.nativeLinker();
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();

    private Libc() {}

    static MemorySegment symbol(String name) {
        return LINKER.defaultLookup().findOrThrow(name);
    }

    /** A function whose handle takes a {@link #callState} before the function's own arguments. */
    static MethodHandle function(String name, MemoryLayout result, MemoryLayout... arguments) {
        return LINKER.downcallHandle(
                symbol(name), FunctionDescriptor.of(result, arguments), Linker.Option.captureCallState("errno"));
    }

    static MemorySegment callState(Arena arena) {
        return arena.allocate(CALL_STATE);
    }

    static int errno(MemorySegment callState) {
        return callState.get(JAVA_INT, CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno")));
    }

    static String describe(int errno) {
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle strerror = function("strerror", ADDRESS, JAVA_INT);
            MemorySegment text = (MemorySegment) strerror.invokeExact(callState(arena), errno);
            return text.reinterpret(Long.MAX_VALUE).getString(0);
        } catch (Throwable e) {
            throw unexpected(e);
        }
    }

    /** A downcall throws nothing unless it is declared wrongly. */
    static AssertionError unexpected(Throwable cause) {
        return new AssertionError(cause);
    }
}
