package io.mpit.provider;

import io.mpit.spi.Marks;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The extremes of a level. The writer compares only with the extremes since the last fold. Starting a mark folds those
 * into all running marks and restarts them, so every mark is exact and the writer's cost does not depend on their number.
 */
abstract class Watermarks implements Marks {
    // A level's words after its value, its peak and its low.
    static final int PEAK_SINCE_FOLD = 3;
    static final int LOW_SINCE_FOLD = 4;
    static final int WORDS = 5;

    final int word;
    long value;
    private long high;
    private long low;

    /** For the word of each running mark, whether it is a high one. */
    private final Map<Integer, Boolean> running = new HashMap<>();

    Watermarks(int word) {
        this.word = word;
    }

    abstract long level();

    /** Runs an action while no writer can move the level. */
    abstract long exclusively(LongSupplier action);

    static long under(@Nullable WriterLock lock, LongSupplier action) {
        if (lock == null) {
            return action.getAsLong();
        }
        lock.lock();
        try {
            return action.getAsLong();
        } finally {
            lock.unlock();
        }
    }

    final void observe(long level) {
        if (level > high || level < low) {
            extend(level);
        }
    }

    /** As {@link #observe(long)}, with one comparison where the JIT knows the direction. */
    final void observe(long level, long change) {
        if (change > 0 ? level > high : level < low) {
            extend(level);
        }
    }

    private void extend(long level) {
        boolean upwards = level > high;
        if (upwards) {
            high = level;
        } else {
            low = level;
        }
        PageCell.MEMORY.set(sinceFold(upwards), level);
        foldInto(word + (upwards ? PEAK : LOW), upwards);
    }

    private long foldInto(int mark, boolean isHigh) {
        long old = PageCell.MEMORY.get(mark);
        long folded = isHigh ? Math.max(old, high) : Math.min(old, low);
        PageCell.MEMORY.set(mark, folded);
        return folded;
    }

    private long fold(int restarted, boolean isHigh) {
        long before = foldInto(restarted, isHigh);
        running.forEach(this::foldInto);
        // Readers load the extreme since the fold first, so they must find the marks folded once it has restarted.
        VarHandle.releaseFence();
        high = level();
        low = high;
        PageCell.MEMORY.set(sinceFold(true), high);
        PageCell.MEMORY.set(sinceFold(false), low);
        PageCell.MEMORY.set(restarted, high);
        running.put(restarted, isHigh);
        return before;
    }

    @Override
    public final int sinceFold(boolean isHigh) {
        return word + (isHigh ? PEAK_SINCE_FOLD : LOW_SINCE_FOLD);
    }

    @Override
    public final long restart(int mark, boolean isHigh) {
        return exclusively(() -> fold(mark, isHigh));
    }

    @Override
    public final void close(int mark) {
        exclusively(() -> {
            running.remove(mark);
            return 0;
        });
    }
}
