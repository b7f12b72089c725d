package io.mpit.sampler.profile;

import io.mpit.Buckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;

/** Time series in bounded memory. When the points run out, neighbours merge and the interval doubles. */
final class History {
    static final int MOST_POINTS = 256;

    /** The largest value that an HdrHistogram takes. */
    static final long LARGEST_VALUE = Long.MAX_VALUE / 2;

    private final double[] ends = new double[MOST_POINTS];
    private final Map<String, Numbers> numbers = new LinkedHashMap<>();
    private final Map<String, Counts> histograms = new LinkedHashMap<>();
    private long intervalNanos;

    /** The point that values go to. */
    private int point;

    /** A point that has had no value is NaN. */
    private static final class Numbers {
        final String unit;
        final Profile.Fold fold;
        final double[] points = new double[MOST_POINTS];

        Numbers(String unit, Profile.Fold fold) {
            this.unit = unit;
            this.fold = fold;
            Arrays.fill(points, Double.NaN);
        }
    }

    private record Counts(String unit, List<List<Profile.Bucket>> points) {}

    History(long firstIntervalNanos) {
        intervalNanos = firstIntervalNanos;
    }

    /** Returns the time from which {@link #advanceTo} closes the present point. */
    long dueNanos() {
        return (point == 0 ? 0 : (long) ends[point - 1]) + intervalNanos;
    }

    void add(String name, String unit, Profile.Fold fold, double value) {
        Numbers series = numbers.get(name);
        if (series == null) {
            series = new Numbers(unit, fold);
            numbers.put(name, series);
        }
        if (Double.isFinite(value)) series.points[point] = fold.merge(series.points[point], value);
    }

    void add(String name, String unit, Buckets gained) {
        Counts series = histograms.get(name);
        if (series == null) {
            series = new Counts(unit, new ArrayList<>(Collections.nCopies(MOST_POINTS, List.of())));
            histograms.put(name, series);
        }
        series.points.set(point, merge(series.points.get(point), buckets(gained::count)));
    }

    /** Returns the buckets that are not empty, given the count at each index of {@link Buckets}. */
    static List<Profile.Bucket> buckets(IntToLongFunction counts) {
        List<Profile.Bucket> buckets = new ArrayList<>();
        for (int i = 0; i < Buckets.SIZE; i++) {
            long count = counts.applyAsLong(i);
            if (count > 0) buckets.add(new Profile.Bucket(Math.min(Buckets.upperBound(i), LARGEST_VALUE), count));
        }
        return buckets;
    }

    /** Says that the values added so far reach up to this time. */
    void advanceTo(long nanos) {
        ends[point] = (double) nanos;
        if (nanos < dueNanos() || ++point < MOST_POINTS) return;
        point = MOST_POINTS / 2;
        intervalNanos *= 2;
        for (int i = 0; i < MOST_POINTS; i++) {
            boolean kept = i < point;
            ends[i] = kept ? ends[2 * i + 1] : 0;
            for (Numbers series : numbers.values()) {
                double[] points = series.points;
                points[i] = kept ? series.fold.merge(points[2 * i], points[2 * i + 1]) : Double.NaN;
            }
            for (Counts series : histograms.values()) {
                List<List<Profile.Bucket>> points = series.points;
                points.set(i, kept ? merge(points.get(2 * i), points.get(2 * i + 1)) : List.of());
            }
        }
    }

    Values ends() {
        return Values.of(Arrays.copyOf(ends, length()));
    }

    List<Profile.Series> series() {
        List<Profile.Series> all = new ArrayList<>();
        for (Map.Entry<String, Numbers> entry : numbers.entrySet()) {
            Numbers series = entry.getValue();
            double[] points = Arrays.copyOf(series.points, length());
            double first = series.fold == Profile.Fold.SUM ? 0 : firstValue(points);
            for (int i = 0; i < points.length; i++) {
                // A level that was not read in some point is taken to have stayed.
                if (!Double.isFinite(points[i])) {
                    points[i] = i == 0 || series.fold == Profile.Fold.SUM ? first : points[i - 1];
                }
            }
            all.add(new Profile.Series(entry.getKey(), series.unit, series.fold, Values.of(points)));
        }
        return all;
    }

    List<Profile.HistogramSeries> histograms() {
        List<Profile.HistogramSeries> all = new ArrayList<>();
        for (Map.Entry<String, Counts> entry : histograms.entrySet()) {
            Counts series = entry.getValue();
            all.add(new Profile.HistogramSeries(
                    entry.getKey(), series.unit, ends(), series.points.subList(0, length())));
        }
        return all;
    }

    private static double firstValue(double[] points) {
        for (double point : points) {
            if (Double.isFinite(point)) return point;
        }
        return 0;
    }

    /** The present point counts once it covers some time. */
    private int length() {
        return ends[point] > (point == 0 ? 0 : ends[point - 1]) ? point + 1 : point;
    }

    private static List<Profile.Bucket> merge(List<Profile.Bucket> first, List<Profile.Bucket> second) {
        if (first.isEmpty()) return second;
        Map<Long, Long> counts = new TreeMap<>();
        for (Profile.Bucket bucket : first) counts.merge(bucket.value(), bucket.count(), Long::sum);
        for (Profile.Bucket bucket : second) counts.merge(bucket.value(), bucket.count(), Long::sum);
        List<Profile.Bucket> merged = new ArrayList<>(counts.size());
        counts.forEach((value, count) -> merged.add(new Profile.Bucket(value, count)));
        return merged;
    }
}
