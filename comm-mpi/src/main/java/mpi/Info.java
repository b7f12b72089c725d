package mpi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as pairs of strings, kept in the order in which they were first set. A call ignores keys it does not know. */
@SuppressWarnings("AvoidCommonTypeNames") // Programs know it by this name.
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> entries;

    /** Whether this is {@link MPI#INFO_ENV}. */
    private final boolean describesJob;

    public Info() throws MPIException {
        this(Map.of());
        Library.check();
    }

    Info(Map<String, String> entries) {
        this.entries = new LinkedHashMap<>(entries);
        this.describesJob = false;
    }

    /** One of the two predefined objects. */
    Info(boolean describesJob) {
        this.describesJob = describesJob;
    }

    public synchronized void set(String key, String value) throws MPIException {
        Map<String, String> map = entriesFor(key);
        if (value.length() > MPI.MAX_INFO_VAL) {
            throw Errors.raise(MPI.ERR_INFO_VALUE, "the value of " + key + " is longer than " + MPI.MAX_INFO_VAL);
        }
        map.put(key, value);
    }

    /** The key's value, or null if it has none. */
    public synchronized @Nullable String get(String key) throws MPIException {
        return entriesFor(key).get(key);
    }

    public synchronized void delete(String key) throws MPIException {
        if (entriesFor(key).remove(key) == null) throw Errors.raise(MPI.ERR_INFO_NOKEY, "key " + key + " is not set");
    }

    public synchronized int size() throws MPIException {
        return entries().size();
    }

    /** Key number {@code i}, from 0. */
    public synchronized String getKey(int i) throws MPIException {
        if (i < 0 || i >= size()) throw Errors.raise(MPI.ERR_ARG, "there is no key " + i + " among " + size());
        return new ArrayList<>(entries().keySet()).get(i);
    }

    public synchronized Info dup() throws MPIException {
        return new Info(entries());
    }

    /** As {@link #dup}, but a failure is unchecked. */
    @Override
    public Info clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    @Override
    public synchronized void free() throws MPIException {
        entries();
        if (describesJob) throw Errors.raise(MPI.ERR_INFO, "INFO_ENV cannot be freed");
        entries = null;
    }

    public synchronized boolean isNull() {
        return entries == null && !describesJob;
    }

    /** The hints that a call was given. Java's null and {@link MPI#INFO_NULL} both mean none. */
    static Map<String, String> hints(@Nullable Info info) throws MPIException {
        return info == null || info.isNull() ? Map.of() : info.dup().entries();
    }

    private Map<String, String> entries() throws MPIException {
        Library.check();
        if (entries == null && describesJob) entries = Environment.describe();
        if (entries == null) throw Errors.raise(MPI.ERR_INFO, "the info is null or has been freed");
        return entries;
    }

    private Map<String, String> entriesFor(String key) throws MPIException {
        Map<String, String> map = entries();
        if (key.isEmpty() || key.length() > MPI.MAX_INFO_KEY) {
            throw Errors.raise(
                    MPI.ERR_INFO_KEY, "key '" + key + "' must have 1 to " + MPI.MAX_INFO_KEY + " characters");
        }
        return map;
    }
}
