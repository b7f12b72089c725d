package io.mpit.provider;

import java.util.ArrayList;
import java.util.List;

/** Decides which variables are measured, from the cvar {@code instrument} and from what tools have started. */
final class Instrumentation {
    static final Switch COUNTING = Switch.of(true);

    private static final List<Metric<?>> METRICS = new ArrayList<>();
    private static Instrument level = Instrument.COUNTERS;
    private static int demands;

    private Instrumentation() {}

    static synchronized void add(Metric<?> metric) {
        METRICS.add(metric);
        update(metric);
    }

    static synchronized void setLevel(Instrument wanted) {
        level = wanted;
        updateAll();
    }

    static synchronized void demand(Metric<?> metric, int change) {
        metric.demand += change;
        demands += change;
        if (COUNTING.isOn() == shouldCount()) {
            update(metric);
        } else {
            updateAll();
        }
    }

    private static boolean shouldCount() {
        return level != Instrument.OFF || demands > 0;
    }

    private static void updateAll() {
        COUNTING.set(shouldCount());
        for (Metric<?> metric : METRICS) {
            update(metric);
        }
    }

    private static void update(Metric<?> metric) {
        metric.enabled = metric.costly ? level == Instrument.FULL || metric.demand > 0 : COUNTING.isOn();
    }
}
