package io.mpit.provider;

import io.mpit.spi.Memory;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The sum of one level over all objects of its kind, kept so that its watermarks are exact.
 *
 * <p>The first lock to join is the owner. While no other has joined, writers move {@link #value} under that lock alone.
 * Otherwise they also take this monitor. Other writers have a field of their own, so that one which joins while the
 * owner is in the middle of an update loses nothing, and never has to wait for the owner's lock.
 */
final class LevelTotal extends Watermarks {
    /** Sends the updates of closed objects down the slow path, which ignores them. */
    static final LevelTotal CLOSED = new LevelTotal(Memory.NOWHERE);

    volatile boolean shared = true;

    private @Nullable WriterLock owner;
    private int owned;
    private int foreign;
    private long foreignValue;

    LevelTotal(int word) {
        super(word);
    }

    synchronized void join(@Nullable WriterLock lock) {
        if (owned == 0 && foreign == 0) {
            owner = lock;
        }
        if (isOwner(lock)) {
            owned++;
        } else {
            foreign++;
        }
        shared = foreign > 0 || foreignValue != 0;
    }

    synchronized void leave(@Nullable WriterLock lock, long remaining) {
        if (isOwner(lock)) {
            owned--;
        } else {
            foreign--;
        }
        if (remaining != 0) {
            shared = true;
            foreignValue -= remaining;
            observe(level());
        }
    }

    /** The caller holds its own lock and this monitor. */
    void moveShared(@Nullable WriterLock lock, long change) {
        if (isOwner(lock)) {
            value += change + foreignValue;
            foreignValue = 0;
            shared = foreign > 0;
        } else {
            foreignValue += change;
        }
        observe(level());
    }

    private boolean isOwner(@Nullable WriterLock lock) {
        return lock != null && lock.equals(owner);
    }

    @Override
    long level() {
        return value + foreignValue;
    }

    @Override
    long exclusively(LongSupplier action) {
        long[] result = new long[1];
        while (true) {
            WriterLock lock;
            synchronized (this) {
                lock = owner;
            }
            long done = under(lock, () -> {
                synchronized (this) {
                    if (!Objects.equals(lock, owner)) {
                        return 0;
                    }
                    result[0] = action.getAsLong();
                    return 1;
                }
            });
            if (done == 1) {
                return result[0];
            }
        }
    }
}
