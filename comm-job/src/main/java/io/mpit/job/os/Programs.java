package io.mpit.job.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts a program with this process's descriptors, which {@code ProcessBuilder} would close. */
public final class Programs {
    private static final int SIGNAL_STATUS_BASE = 128;

    private Programs() {}

    /** Replaces this process with the program. It returns only by throwing. */
    public static void exec(List<String> command, Map<String, String> addedVariables) throws IOException {
        int errno;
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle execve = Libc.function("execve", JAVA_INT, ADDRESS, ADDRESS, ADDRESS);
            MemorySegment state = Libc.callState(arena);
            MemorySegment arguments = array(arena, strings(arena, command));
            MemorySegment environment = environment(arena, addedVariables);
            var _ = (int) execve.invokeExact(state, arguments.get(ADDRESS, 0), arguments, environment);
            errno = Libc.errno(state);
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
        throw cannotRun(command, errno);
    }

    /** Starts the program as a child, and returns its process id. */
    public static int spawn(List<String> command, Map<String, String> addedVariables) throws IOException {
        int errno;
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle spawn =
                    Libc.function("posix_spawn", JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS);
            MemorySegment pid = arena.allocate(JAVA_INT);
            MemorySegment arguments = array(arena, strings(arena, command));
            errno = (int) spawn.invokeExact(
                    Libc.callState(arena),
                    pid,
                    arguments.get(ADDRESS, 0),
                    MemorySegment.NULL,
                    MemorySegment.NULL,
                    arguments,
                    environment(arena, addedVariables));
            if (errno == 0) return pid.get(JAVA_INT, 0);
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
        throw cannotRun(command, errno);
    }

    /** Waits for a child of {@link #spawn}, and returns its status as a shell would give it. */
    public static int await(int pid) throws IOException {
        int errno = Libc.EINTR;
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle waitpid = Libc.function("waitpid", JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);
            MemorySegment state = Libc.callState(arena);
            MemorySegment result = arena.allocate(JAVA_INT);
            while (errno == Libc.EINTR) {
                if ((int) waitpid.invokeExact(state, pid, result, 0) == pid) {
                    int signal = result.get(JAVA_INT, 0) & 0x7f;
                    return signal == 0 ? (result.get(JAVA_INT, 0) >> 8) & 0xff : SIGNAL_STATUS_BASE + signal;
                }
                errno = Libc.errno(state);
            }
        } catch (Throwable e) {
            throw Libc.unexpected(e);
        }
        throw new IOException("cannot wait for process " + pid + ": " + Libc.describe(errno));
    }

    private static IOException cannotRun(List<String> command, int errno) {
        return new IOException("cannot run " + command.getFirst() + ": " + Libc.describe(errno));
    }

    /** Passes on this process's own entries byte for byte: the JVM's copy of them has been through a charset. */
    @SuppressWarnings("restricted") // environ is a list of C strings that ends with a null pointer.
    private static MemorySegment environment(Arena arena, Map<String, String> added) {
        List<String> entries = new ArrayList<>();
        for (Map.Entry<String, String> variable : added.entrySet()) {
            entries.add(variable.getKey() + "=" + variable.getValue());
        }
        List<MemorySegment> all = strings(arena, entries);
        MemorySegment environ = Libc.symbol("environ").reinterpret(ADDRESS.byteSize());
        MemorySegment inherited = environ.get(ADDRESS, 0).reinterpret(Long.MAX_VALUE);
        for (int i = 0; inherited.getAtIndex(ADDRESS, i).address() != 0; i++) {
            MemorySegment entry = inherited.getAtIndex(ADDRESS, i).reinterpret(Long.MAX_VALUE);
            if (!added.containsKey(entry.getString(0).split("=", 2)[0])) all.add(entry);
        }
        return array(arena, all);
    }

    /** Encodes as the JVM decoded its own arguments. */
    private static List<MemorySegment> strings(Arena arena, List<String> texts) {
        Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding"));
        List<MemorySegment> strings = new ArrayList<>();
        for (String text : texts) {
            byte[] bytes = text.getBytes(charset);
            strings.add(arena.allocate(bytes.length + 1L).copyFrom(MemorySegment.ofArray(bytes)));
        }
        return strings;
    }

    private static MemorySegment array(Arena arena, List<MemorySegment> pointers) {
        MemorySegment array = arena.allocate(ADDRESS, pointers.size() + 1L);
        for (int i = 0; i < pointers.size(); i++) array.setAtIndex(ADDRESS, i, pointers.get(i));
        return array;
    }
}
