package io.mpit.micrometer;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.mpit.micrometer.Series.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Keeps one meter in a registry for each of a changing set of counters and gauges. Not thread-safe. */
public final class Meters implements AutoCloseable {
    private final MeterRegistry registry;
    private final ToDoubleFunction<Reading> reader;

    /** The registry holds a meter's state weakly, so this map is what keeps it. */
    private final Map<Key, Entry> entries = new HashMap<>();

    private long round;

    private record Key(String name, Tags tags) {}

    private record Entry(Meter meter, Reading reading) {}

    /** What a meter shows. */
    static final class Reading {
        volatile double value;

        /** Whether the registry has taken this value. */
        volatile boolean taken;

        private long round;
    }

    /** The meters show the values of the last {@link #update}. */
    public Meters(MeterRegistry registry) {
        this(registry, reading -> reading.value);
    }

    Meters(MeterRegistry registry, ToDoubleFunction<Reading> reader) {
        this.registry = registry;
        this.reader = reader;
    }

    /** Registers the series that are new, removes those that are gone, and sets the values. Histograms are left out. */
    public void update(List<Series> all) {
        round++;
        for (Series series : all) {
            if (series.family().type() == Series.Type.HISTOGRAM) continue;
            Key key = new Key(series.family().name(), series.tags());
            set(entries.computeIfAbsent(key, absent -> register(series)).reading(), series);
        }
        entries.values().removeIf(entry -> {
            boolean gone = entry.reading().round != round;
            if (gone) registry.remove(entry.meter());
            return gone;
        });
    }

    /** Sets the values of the meters that exist. A registry may call this while it walks over its meters. */
    void updateValues(List<Series> all) {
        for (Series series : all) {
            Entry entry = entries.get(new Key(series.family().name(), series.tags()));
            if (entry != null) set(entry.reading(), series);
        }
    }

    /** Removes all meters. */
    @Override
    public void close() {
        update(List.of());
    }

    private void set(Reading reading, Series series) {
        reading.value = series.value();
        reading.taken = false;
        reading.round = round;
    }

    private Entry register(Series series) {
        Family family = series.family();
        Reading reading = new Reading();
        set(reading, series);
        Meter meter = family.type() == Series.Type.COUNTER
                ? FunctionCounter.builder(family.name(), reading, reader)
                        .description(family.description())
                        .baseUnit(family.baseUnit())
                        .tags(series.tags())
                        .register(registry)
                : Gauge.builder(family.name(), reading, reader)
                        .description(family.description())
                        .baseUnit(family.baseUnit())
                        .tags(series.tags())
                        .register(registry);
        return new Entry(meter, reading);
    }
}
