package io.mpit.job;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The rules of {@link Job} that hold under every launcher. */
abstract class AbstractJob implements Job {
    private static final int MAX_KEY_LENGTH = 32;

    private final Placement placement;
    private final Set<String> keys = new HashSet<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    AbstractJob(Placement placement) {
        this.placement = placement;
    }

    abstract void store(String key, byte[] value);

    abstract void awaitAll();

    /** Returns null if the rank put no such key. */
    abstract byte @Nullable [] fetch(int owner, String key);

    abstract void leave();

    @Override
    public final int rank() {
        return placement.rank();
    }

    @Override
    public final int size() {
        return placement.size();
    }

    @Override
    public final int localSize() {
        return placement.localSize();
    }

    @Override
    public final String name() {
        return placement.name();
    }

    @Override
    public final String id() {
        return placement.id();
    }

    @Override
    public final void put(String key, byte[] value) {
        checkOpen();
        checkKey(key);
        synchronized (keys) {
            if (!keys.add(key)) throw new IllegalArgumentException("the key " + key + " has been put already");
        }
        store(key, value);
    }

    @Override
    public final void fence() {
        checkOpen();
        awaitAll();
    }

    @Override
    public final byte[] get(int owner, String key) {
        checkOpen();
        checkKey(key);
        byte[] value = fetch(Objects.checkIndex(owner, size()), key);
        if (value == null) throw new JobException("rank " + owner + " has not published " + key);
        return value;
    }

    @Override
    public void reportLoss(int rank) {
        // Only mpit run judges who was needed; under the others, any rank that leaves early fails the job.
    }

    @Override
    public final void close() {
        if (!closed.getAndSet(true)) leave();
    }

    final boolean isClosed() {
        return closed.get();
    }

    private void checkOpen() {
        if (closed.get()) throw new JobException("rank " + rank() + " has left the job");
    }

    private static void checkKey(String key) {
        boolean valid = !key.isEmpty() && key.length() <= MAX_KEY_LENGTH;
        for (int i = 0; valid && i < key.length(); i++) {
            char c = key.charAt(i);
            valid = c == '_' || c == '.' || (c < 128 && Character.isLetterOrDigit(c));
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "a key is 1 to " + MAX_KEY_LENGTH + " letters, digits, dots and underscores, not '" + key + "'");
        }
    }
}
