package io.mpit.exporters.otf2;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The binding to libotf2, for one thread. A function's C signature is taken from the Java types of its arguments:
 * {@code byte} for {@code uint8_t}, {@code int} for {@code uint32_t}, {@code long} for {@code uint64_t}. Failures are
 * {@link UncheckedIOException}s.
 */
final class LibOtf2 implements AutoCloseable {
    /** Debian's name, then upstream's. Version 2 has other signatures, and another number. */
    private static final List<String> LIBRARY_NAMES = List.of("libopen-trace-format2.so.10", "libotf2.so.10");

    private static final Linker LINKER = Linker.nativeLinker();
    private static final byte OTF2_FLUSH = 1;

    private final SymbolLookup library = load();
    private final Arena arena = Arena.ofConfined();
    private final Map<String, MethodHandle> functions = new HashMap<>();
    private final Map<Long, Arena> chunks = new HashMap<>();

    /** The first error that the library reported. It reports some, such as a failed flush, in no other way. */
    private int firstError;

    LibOtf2() {
        FunctionDescriptor onError =
                FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, ADDRESS, ADDRESS);
        invoke("OTF2_Error_RegisterCallback", ADDRESS, upcall("onError", onError, 4), MemorySegment.NULL);
    }

    private static SymbolLookup load() {
        for (String name : LIBRARY_NAMES) {
            try {
                return SymbolLookup.libraryLookup(name, Arena.global());
            } catch (IllegalArgumentException notInstalled) {
                // It may be under the next name.
            }
        }
        throw new UncheckedIOException(new IOException("the OTF2 format needs libotf2 3 (Debian: libotf2-trace-dev), "
                + "and neither " + String.join(" nor ", LIBRARY_NAMES) + " is on the library path"));
    }

    /** Calls a function that returns an {@code OTF2_ErrorCode}. */
    void call(String function, Object... arguments) {
        int code = (int) invoke(function, JAVA_INT, arguments);
        if (code != 0 || firstError != 0) throw failure(function, code);
    }

    /** Calls a function that returns a new object, or NULL. */
    MemorySegment create(String function, Object... arguments) {
        MemorySegment object = (MemorySegment) invoke(function, ADDRESS, arguments);
        if (object.equals(MemorySegment.NULL)) throw failure(function, firstError);
        return object;
    }

    private UncheckedIOException failure(String function, int code) {
        MemorySegment text =
                (MemorySegment) invoke("OTF2_Error_GetDescription", ADDRESS, firstError != 0 ? firstError : code);
        return new UncheckedIOException(new IOException("libotf2 failed in " + function + ": "
                + text.reinterpret(Long.MAX_VALUE).getString(0)));
    }

    private Object invoke(String function, MemoryLayout result, Object... arguments) {
        MethodHandle handle = functions.get(function);
        if (handle == null) {
            MemoryLayout[] parameters =
                    Arrays.stream(arguments).map(LibOtf2::layoutOf).toArray(MemoryLayout[]::new);
            handle = LINKER.downcallHandle(library.findOrThrow(function), FunctionDescriptor.of(result, parameters));
            handle = handle.asType(handle.type().generic()).asSpreader(Object[].class, arguments.length);
            functions.put(function, handle);
        }
        try {
            return (Object) handle.invokeExact(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("a downcall throws nothing checked", e);
        }
    }

    private static MemoryLayout layoutOf(Object argument) {
        return switch (argument) {
            case Byte _ -> JAVA_BYTE;
            case Integer _ -> JAVA_INT;
            case Long _ -> JAVA_LONG;
            case MemorySegment _ -> ADDRESS;
            default -> throw new IllegalArgumentException("no C type for " + argument.getClass());
        };
    }

    /** Returns a C string that lives as long as this binding. */
    MemorySegment text(String text) {
        return arena.allocateFrom(text);
    }

    MemorySegment longs(long[] values) {
        return arena.allocateFrom(JAVA_LONG, values);
    }

    /** Returns {@code OTF2_FlushCallbacks} that always flush, and leave no record of it in the trace. */
    MemorySegment flushCallbacks() {
        FunctionDescriptor preFlush =
                FunctionDescriptor.of(JAVA_BYTE, ADDRESS, JAVA_BYTE, JAVA_LONG, ADDRESS, JAVA_BOOLEAN);
        return pair(upcall("beforeFlush", preFlush), MemorySegment.NULL);
    }

    /** Returns {@code OTF2_MemoryCallbacks} that give each writer one chunk, where the default is 128 MiB of them. */
    MemorySegment memoryCallbacks() {
        MemoryLayout slot = ADDRESS.withTargetLayout(ADDRESS);
        FunctionDescriptor allocate = FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_BYTE, JAVA_LONG, slot, JAVA_LONG);
        FunctionDescriptor freeAll = FunctionDescriptor.ofVoid(ADDRESS, JAVA_BYTE, JAVA_LONG, slot, JAVA_BOOLEAN);
        return pair(upcall("allocate", allocate, 3, 4), upcall("freeAll", freeAll, 3));
    }

    private MemorySegment pair(MemorySegment first, MemorySegment second) {
        MemorySegment struct = arena.allocate(ADDRESS, 2);
        struct.setAtIndex(ADDRESS, 0, first);
        struct.setAtIndex(ADDRESS, 1, second);
        return struct;
    }

    /** Makes a C function of one of the methods below, which takes only the parameters at the given positions. */
    private MemorySegment upcall(String method, FunctionDescriptor signature, int... used) {
        MemoryLayout[] kept =
                Arrays.stream(used).mapToObj(signature.argumentLayouts()::get).toArray(MemoryLayout[]::new);
        FunctionDescriptor own = signature
                .returnLayout()
                .map(result -> FunctionDescriptor.of(result, kept))
                .orElseGet(() -> FunctionDescriptor.ofVoid(kept));
        try {
            MethodHandle target = MethodHandles.lookup().bind(this, method, own.toMethodType());
            return LINKER.upcallStub(
                    MethodHandles.permuteArguments(target, signature.toMethodType(), used), signature, arena);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method, e);
        }
    }

    int onError(int code) {
        // Negative codes are warnings.
        if (firstError == 0 && code > 0) firstError = code;
        return code;
    }

    byte beforeFlush() {
        return OTF2_FLUSH;
    }

    /** Refusing a second chunk makes the library flush the first, free it and ask again. */
    @SuppressWarnings("MustBeClosedChecker") // freeAll closes it.
    MemorySegment allocate(MemorySegment writersChunk, long bytes) {
        if (!writersChunk.get(ADDRESS, 0).equals(MemorySegment.NULL)) return MemorySegment.NULL;
        Arena owner = Arena.ofConfined();
        MemorySegment chunk = owner.allocate(bytes, Long.BYTES);
        chunks.put(chunk.address(), owner);
        writersChunk.set(ADDRESS, 0, chunk);
        return chunk;
    }

    void freeAll(MemorySegment writersChunk) {
        Arena owner = chunks.remove(writersChunk.get(ADDRESS, 0).address());
        if (owner != null) owner.close();
        writersChunk.set(ADDRESS, 0, MemorySegment.NULL);
    }

    @Override
    public void close() {
        invoke("OTF2_Error_RegisterCallback", ADDRESS, MemorySegment.NULL, MemorySegment.NULL);
        chunks.values().forEach(Arena::close);
        arena.close();
    }
}
