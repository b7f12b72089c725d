package io.mpit.job.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Keeps the children of a process that has died within reach of this one. Only Linux can. */
public final class Orphans {
    private static final int PR_SET_CHILD_SUBREAPER = 36;
    private static final int WNOHANG = 1;

    private Orphans() {}

    /** From now on, a descendant whose parent ends becomes a child of this process. */
    public static void adopt() {
        if (!System.getProperty("os.name").equals("Linux")) return;
        try (Arena arena = Arena.ofConfined()) {
            // Linux passes a variadic function's integers as it does any other's.
            MethodHandle prctl = Libc.function("prctl", JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
            var _ = (int) prctl.invokeExact(Libc.callState(arena), PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
    }

    /** Frees the process table's entry for an adopted child, if it has ended. */
    public static void reap(long pid) {
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle waitpid = Libc.function("waitpid", JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);
            var _ = (int) waitpid.invokeExact(Libc.callState(arena), (int) pid, MemorySegment.NULL, WNOHANG);
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
    }
}
