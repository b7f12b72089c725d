package io.mpit.job;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The binding of {@code libpmix.so.2}, version 4.2 or later. The layouts are those of {@code pmix_common.h}:
 *
 * <pre>
 * pmix_proc_t   260 bytes: namespace char[256], rank uint32
 * pmix_value_t   32 bytes: type uint16, then at 8 a union; a byte object is a pointer and a size
 * pmix_info_t   552 bytes: key char[512], flags uint32, then at 520 a value
 * </pre>
 */
@SuppressWarnings("restricted") // Calling libpmix is this class's purpose.
final class Pmix {
    private static final int PROC_BYTES = 260;
    private static final int PROC_RANK = 256;
    private static final int VALUE_BYTES = 32;
    private static final int VALUE_DATA = 8;
    private static final int VALUE_SIZE = 16;
    private static final int INFO_BYTES = 552;
    private static final int INFO_VALUE = 520;
    private static final short TYPE_BOOL = 1;
    private static final short TYPE_BYTE_OBJECT = 27;
    private static final byte SCOPE_GLOBAL = 3;
    private static final int RANK_WILDCARD = -2;
    private static final int ERR_NOT_FOUND = -46;
    private static final int ERR_LOST_CONNECTION = -61;
    private static final MemorySegment NONE = MemorySegment.NULL;
    private static final Linker LINKER = Linker.nativeLinker();

    private final SymbolLookup library;
    private final MemorySegment self = Arena.global().allocate(PROC_BYTES, Integer.BYTES);

    /** Loads the library, by its name or path, and connects to the launcher. */
    Pmix(String file) {
        try {
            library = SymbolLookup.libraryLookup(file, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new JobException(
                    "the launcher speaks PMIx, and " + file + " cannot be loaded; install libpmix, or give its path"
                            + " in job_pmix_library",
                    e);
        }
        check("PMIx_Init", self, NONE, 0L);
    }

    int jobSize() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = fetch(arena, RANK_WILDCARD, "pmix.job.size", NONE);
            if (value == null) throw new JobException("the launcher does not say how many ranks there are");
            int size = value.get(JAVA_INT, VALUE_DATA);
            release(value);
            return size;
        }
    }

    void put(String key, byte[] bytes) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(VALUE_BYTES, Long.BYTES);
            value.set(JAVA_SHORT, 0, TYPE_BYTE_OBJECT);
            value.set(ADDRESS, VALUE_DATA, arena.allocateFrom(JAVA_BYTE, bytes));
            value.set(JAVA_LONG, VALUE_SIZE, bytes.length);
            check("PMIx_Put", SCOPE_GLOBAL, arena.allocateFrom(key), value);
        }
    }

    /** Collects the values at the nodes' servers, so that a get needs no other node, whose ranks may have ended. */
    void fence() {
        check("PMIx_Commit");
        try (Arena arena = Arena.ofConfined()) {
            check("PMIx_Fence", NONE, 0L, flag(arena, "pmix.collect"), 1L);
        }
    }

    byte @Nullable [] get(int rank, String key) {
        try (Arena arena = Arena.ofConfined()) {
            // Without the flag, the server waits for a missing key to appear.
            MemorySegment value = fetch(arena, rank, key, flag(arena, "pmix.immediate"));
            if (value == null) return null;
            byte[] bytes = value.get(ADDRESS, VALUE_DATA)
                    .reinterpret(value.get(JAVA_LONG, VALUE_SIZE))
                    .toArray(JAVA_BYTE);
            release(value);
            return bytes;
        }
    }

    /** Runs the action on the library's thread if the launcher's server goes away. */
    void onLostConnection(Runnable action) {
        FunctionDescriptor notification = FunctionDescriptor.ofVoid(
                JAVA_LONG, JAVA_INT, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS, ADDRESS);
        MethodHandle run;
        try {
            run = MethodHandles.publicLookup().unreflect(Runnable.class.getMethod("run"));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Runnable.run", e);
        }
        MethodHandle handler = MethodHandles.dropArguments(
                run.bindTo(action), 0, notification.toMethodType().parameterList());
        MemorySegment stub = LINKER.upcallStub(handler, notification, Arena.global());
        MemorySegment codes = Arena.global().allocateFrom(JAVA_INT, ERR_LOST_CONNECTION);
        check("PMIx_Register_event_handler", codes, 1L, NONE, 0L, stub, NONE, NONE);
    }

    /** The caller ends its process whatever the launcher answers. */
    void abort(int status) {
        try (Arena arena = Arena.ofConfined()) {
            call(symbol("PMIx_Abort"), JAVA_INT, status, arena.allocateFrom("mpit: a rank ended the job"), NONE, 0L);
        }
    }

    void finish() {
        check("PMIx_Finalize", NONE, 0L);
    }

    private @Nullable MemorySegment fetch(Arena arena, int rank, String key, MemorySegment info) {
        MemorySegment proc = arena.allocate(PROC_BYTES, Integer.BYTES).copyFrom(self);
        proc.set(JAVA_INT, PROC_RANK, rank);
        MemorySegment result = arena.allocate(ADDRESS);
        long infos = info.equals(NONE) ? 0 : 1;
        int status = (int) call(symbol("PMIx_Get"), JAVA_INT, proc, arena.allocateFrom(key), info, infos, result);
        if (status == ERR_NOT_FOUND) return null;
        if (status != 0) throw failure("PMIx_Get", status);
        return result.get(ADDRESS, 0).reinterpret(VALUE_BYTES);
    }

    /** What {@code PMIX_VALUE_RELEASE} does; only later versions have it as a function. */
    private void release(MemorySegment value) {
        call(symbol("PMIx_Value_destruct"), null, value);
        call(LINKER.defaultLookup().findOrThrow("free"), null, value);
    }

    private static MemorySegment flag(Arena arena, String key) {
        MemorySegment info = arena.allocate(INFO_BYTES, Long.BYTES);
        info.setString(0, key);
        info.set(JAVA_SHORT, INFO_VALUE, TYPE_BOOL);
        info.set(JAVA_BYTE, INFO_VALUE + VALUE_DATA, (byte) 1);
        return info;
    }

    private void check(String function, Object... arguments) {
        int status = (int) call(symbol(function), JAVA_INT, arguments);
        if (status < 0) throw failure(function, status);
    }

    private JobException failure(String function, int status) {
        MemorySegment text = (MemorySegment) call(symbol("PMIx_Error_string"), ADDRESS, status);
        return new JobException("cannot work with the launcher's PMIx server: " + function + " gave "
                + text.reinterpret(Long.MAX_VALUE).getString(0));
    }

    private MemorySegment symbol(String name) {
        return library.find(name)
                .orElseThrow(() -> new JobException("libpmix has no " + name + "; mpit needs version 4.2 or later"));
    }

    /** Each argument's Java type gives its C type. The linker caches by signature, and no caller is on a hot path. */
    private static Object call(MemorySegment function, @Nullable MemoryLayout result, Object... arguments) {
        MemoryLayout[] layouts = new MemoryLayout[arguments.length];
        for (int i = 0; i < layouts.length; i++) layouts[i] = layoutOf(arguments[i]);
        FunctionDescriptor descriptor =
                result == null ? FunctionDescriptor.ofVoid(layouts) : FunctionDescriptor.of(result, layouts);
        try {
            return LINKER.downcallHandle(function, descriptor).invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    private static MemoryLayout layoutOf(Object argument) {
        if (argument instanceof Integer) return JAVA_INT;
        if (argument instanceof Long) return JAVA_LONG;
        return argument instanceof Byte ? JAVA_BYTE : ADDRESS;
    }
}
