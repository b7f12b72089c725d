package io.mpit.provider;

import io.mpit.spi.Marks;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How much of something is in use, with exact watermarks for the object and for the total of its kind. Move it under
 * the object's lock, or from any thread if the object has none. It is kept at every level of {@code instrument}.
 *
 * <p>It costs least while all objects of the kind share one lock.
 */
public final class Level extends Cell {
    private final @Nullable WriterLock lock;
    private final Own own;
    private final LevelTotal home;

    /** {@link #home}, until the object closes. */
    private LevelTotal total;

    Level(int word, @Nullable WriterLock lock, LevelTotal total) {
        this.lock = lock;
        this.own = new Own(word);
        this.home = total;
        this.total = total;
        total.join(lock);
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public void add(long change) {
        LevelTotal sum = total;
        if (sum.shared) {
            moveShared(change, false);
        } else {
            own.move(change);
            sum.observe(sum.value += change, change);
        }
    }

    public void set(long value) {
        if (total.shared) {
            moveShared(value, true);
        } else {
            add(value - own.value);
        }
    }

    private void moveShared(long amount, boolean absolute) {
        synchronized (home) {
            if (total == home) {
                long change = absolute ? amount - own.value : amount;
                own.move(change);
                home.moveShared(lock, change);
            }
        }
    }

    Marks marks() {
        return own;
    }

    @Override
    void detach() {
        synchronized (home) {
            total = LevelTotal.CLOSED;
            home.leave(lock, own.value);
        }
    }

    private final class Own extends Watermarks {
        Own(int word) {
            super(word);
        }

        void move(long change) {
            long moved = value + change;
            value = moved;
            observe(moved, change);
            PageCell.MEMORY.set(word, moved);
        }

        @Override
        long level() {
            return value;
        }

        @Override
        long exclusively(LongSupplier action) {
            return under(lock, () -> {
                synchronized (home) {
                    return action.getAsLong();
                }
            });
        }
    }
}
