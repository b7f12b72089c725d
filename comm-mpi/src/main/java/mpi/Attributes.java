package mpi;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values that a program has cached on one communicator or datatype. */
final class Attributes {
    /** The keys that programs have made and not freed, each with the class of object that it is for. */
    private static final Map<Integer, Class<?>> KEYS = new ConcurrentHashMap<>();

    private static final AtomicInteger LAST_KEY = new AtomicInteger(MPI.WIN_DISP_UNIT);

    private final Class<?> kind;
    private final Map<Integer, Snapshot> values = new ConcurrentHashMap<>();

    /** Whether the predefined keys have values here, as on the world communicator and its duplicates. */
    private final boolean describesJob;

    Attributes(Class<?> kind, boolean describesJob) {
        this.kind = kind;
        this.describesJob = describesJob;
    }

    static int createKey(Class<?> kind) throws MPIException {
        Library.check();
        int key = LAST_KEY.incrementAndGet();
        KEYS.put(key, kind);
        return key;
    }

    /** Values already set under the key stay until they are deleted, as the standard asks. */
    static void freeKey(Class<?> kind, int key) throws MPIException {
        Library.check();
        if (!KEYS.remove(key, kind)) throw badKey(MPI.COMM_WORLD.errhandler, kind, key);
    }

    /** Cuts an object's name to the length that the standard allows. */
    static String shorten(String name) {
        int longest = MPI.MAX_OBJECT_NAME - 1;
        if (name.length() <= longest) return name;
        return name.substring(0, Character.isHighSurrogate(name.charAt(longest - 1)) ? longest - 1 : longest);
    }

    Attributes copy() {
        Attributes copy = new Attributes(kind, describesJob);
        copy.values.putAll(values);
        return copy;
    }

    void set(int key, @Nullable Object value, Errhandler handler) throws MPIException {
        checkKey(key, handler);
        values.put(key, new Snapshot(value));
    }

    @Nullable
    Object get(int key, Errhandler handler) throws MPIException {
        if (kind == Comm.class && isPredefined(key)) return describesJob ? predefined(key) : null;
        checkKey(key, handler);
        Snapshot value = values.get(key);
        return value == null ? null : value.copy();
    }

    void delete(int key, Errhandler handler) throws MPIException {
        checkKey(key, handler);
        values.remove(key);
    }

    private void checkKey(int key, Errhandler handler) throws MPIException {
        if (KEYS.get(key) != kind && !values.containsKey(key)) throw badKey(handler, kind, key);
    }

    private static boolean isPredefined(int key) {
        return key >= MPI.TAG_UB && key <= MPI.UNIVERSE_SIZE;
    }

    private static Object predefined(int key) throws MPIException {
        return switch (key) {
            case MPI.TAG_UB -> Integer.MAX_VALUE;
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL -> false;
            case MPI.APPNUM -> 0;
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            default -> MPI.COMM_WORLD.getSize();
        };
    }

    private static MPIException badKey(Errhandler handler, Class<?> kind, int key) {
        String problem = kind == Comm.class && isPredefined(key)
                ? " is predefined and can only be read"
                : " has been freed, or does not come from " + kind.getSimpleName() + ".createKeyval";
        return Errors.raise(handler, MPI.ERR_KEYVAL, "keyval " + key + problem, null);
    }
}
