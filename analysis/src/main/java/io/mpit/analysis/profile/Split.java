package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Activity;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * Some time, divided by what was done in it.
 *
 * @param waitingByCause the parts of {@code waitingNanos}
 */
public record Split(long computingNanos, long workingNanos, long waitingNanos, Map<Activity, Long> waitingByCause) {
    /** Returns all the time. */
    public long nanos() {
        return computingNanos + workingNanos + waitingNanos;
    }

    /** Returns the time spent on one activity. */
    public long nanos(Activity activity) {
        return switch (activity) {
            case COMPUTING -> computingNanos;
            case WORKING -> workingNanos;
            default -> waitingByCause.getOrDefault(activity, 0L);
        };
    }

    /** Returns the time inside the library, working or waiting. */
    public long libraryNanos() {
        return workingNanos + waitingNanos;
    }

    /** Returns a part as a share of all the time, from 0 to 1. */
    public double share(long partNanos) {
        return nanos() == 0 ? 0 : (double) partNanos / nanos();
    }

    /** Adds time up. */
    static final class Sum {
        private final Map<Activity, Long> nanos = new EnumMap<>(Activity.class);

        void add(Activity activity, long more) {
            nanos.merge(activity, more, Long::sum);
        }

        Split split() {
            Map<Activity, Long> waits = new EnumMap<>(nanos);
            waits.keySet().removeIf(activity -> !activity.isWaiting());
            return new Split(
                    nanos.getOrDefault(Activity.COMPUTING, 0L),
                    nanos.getOrDefault(Activity.WORKING, 0L),
                    waits.values().stream().mapToLong(Long::longValue).sum(),
                    Collections.unmodifiableMap(waits));
        }
    }
}
