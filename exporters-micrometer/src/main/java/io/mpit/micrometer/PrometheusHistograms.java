package io.mpit.micrometer;

import io.micrometer.core.instrument.Tag;
import io.mpit.Buckets;
import io.mpit.Unit;
import io.mpit.micrometer.Series.Family;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Gives Prometheus the buckets of histograms, which Micrometer cannot carry:
 * {@code registry.getPrometheusRegistry().register(new PrometheusHistograms(metrics::series))}.
 *
 * <p>The bounds are powers of two and the same for every series of a unit, so that ranks can be added up.
 */
@SuppressWarnings("exports") // Only an application that has the Prometheus client uses this class.
public final class PrometheusHistograms implements MultiCollector {
    private static final int BOUNDS = 31;

    /** Times begin at 64 ns and so reach a minute; anything else runs from 1 to 2^30. */
    private static final int FIRST_POWER_OF_NANOS = 6;

    private final Supplier<List<Series>> source;

    public PrometheusHistograms(Supplier<List<Series>> source) {
        this.source = source;
    }

    @Override
    public MetricSnapshots collect() {
        Map<String, HistogramSnapshot.Builder> byName = new HashMap<>();
        for (Series series : source.get()) {
            Buckets buckets = series.buckets();
            if (buckets == null) continue;
            Family family = series.family();
            Labels.Builder labels = Labels.builder();
            for (Tag tag : series.tags()) labels.label(tag.getKey(), tag.getValue());
            byName.computeIfAbsent(
                            family.nameWithUnit().replace('.', '_'),
                            name -> HistogramSnapshot.builder().name(name).help(family.description()))
                    .dataPoint(HistogramDataPointSnapshot.builder()
                            .labels(labels.build())
                            .classicHistogramBuckets(coarsen(buckets, family))
                            .sum(series.value())
                            .build());
        }
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        byName.values().forEach(histogram -> all.metricSnapshot(histogram.build()));
        return all.build();
    }

    /** Every power of two is the upper bound of one of our buckets, so no count is estimated. */
    private static ClassicHistogramBuckets coarsen(Buckets buckets, Family family) {
        int firstPower = family.unit().equals(Unit.NANOSECONDS) ? FIRST_POWER_OF_NANOS : 0;
        double[] bounds = new double[BOUNDS + 1];
        long[] counts = new long[BOUNDS + 1];
        int fine = 0;
        for (int i = 0; i <= BOUNDS; i++) {
            long bound = i < BOUNDS ? 1L << (firstPower + i) : Long.MAX_VALUE;
            bounds[i] = i < BOUNDS ? family.inBaseUnits((double) bound) : Double.POSITIVE_INFINITY;
            int last = Buckets.indexOf(bound);
            while (fine <= last) counts[i] += buckets.count(fine++);
        }
        return ClassicHistogramBuckets.of(bounds, counts);
    }
}
