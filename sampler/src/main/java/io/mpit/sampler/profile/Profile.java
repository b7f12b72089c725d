package io.mpit.sampler.profile;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the sampler learned about one process.
 *
 * @param settings each control variable's last value
 * @param intervalEnds where each point of the time series ends, in nanoseconds since the start; a point begins where
 *     the one before it ends
 */
public record Profile(
        Origin origin,
        Span span,
        Map<String, String> settings,
        List<Slice> slices,
        List<Region> regions,
        List<Operation> operations,
        Values intervalEnds,
        List<Series> series,
        List<HistogramSeries> histograms,
        List<ObjectTable> objects) {

    public Profile {
        settings = Map.copyOf(settings);
        slices = List.copyOf(slices);
        regions = List.copyOf(regions);
        operations = List.copyOf(operations);
        series = List.copyOf(series);
        histograms = List.copyOf(histograms);
        objects = List.copyOf(objects);
    }

    /** Returns a variable's {@link Series#total total}, or 0 if the process has no such variable. */
    public double total(String variable) {
        for (Series each : series) {
            if (each.name().equals(variable)) return each.total();
        }
        return 0;
    }

    /** Returns the totals for one kind of object, such as {@code peer}. */
    public Optional<ObjectTable> objects(String kind) {
        return objects.stream().filter(table -> table.kind().equals(kind)).findFirst();
    }

    /**
     * Which process was profiled.
     *
     * @param jobId the same in all ranks of one run, and in no other run
     * @param size the number of ranks in the job
     * @param program the main class or jar
     */
    public record Origin(String job, String jobId, int rank, int size, String host, long pid, String program) {}

    /**
     * The time that a profile covers.
     *
     * @param nanos how long was recorded, which leaves pauses out
     * @param starvedNanos the time for which its threads were ready to run and had no core; 0 where the system does not say
     * @param complete false if the process was still running, or was killed, when this was written
     */
    public record Span(Instant start, long nanos, long starvedNanos, boolean complete) {}

    /**
     * The exact time inside a region, nested regions included, summed over threads.
     *
     * @param path the region's name, after those of the regions around it
     */
    public record Region(List<String> path, long calls, long nanos) {
        public Region {
            path = List.copyOf(path);
        }
    }

    /**
     * All calls of one kind, such as {@code recv} or {@code allreduce}.
     *
     * @param nanos their exact time, waits included
     * @param durations how many calls took how many nanoseconds
     */
    public record Operation(String name, long nanos, List<Bucket> durations) {
        public Operation {
            durations = List.copyOf(durations);
        }
    }

    /** How the values of two neighbouring intervals make that of both. The order is part of the profile format. */
    public enum Fold {
        /** Each point is what a counter, a total or a timer gained in its interval. */
        SUM,
        /** Each point is the highest value seen in its interval. */
        MAX,
        /** Each point is the lowest value seen in its interval. */
        MIN;

        /** Returns the value of two intervals together. NaN stands for an interval that has no value. */
        public double merge(double first, double second) {
            if (Double.isNaN(first)) return second;
            if (Double.isNaN(second)) return first;
            return switch (this) {
                case SUM -> first + second;
                case MAX -> Math.max(first, second);
                case MIN -> Math.min(first, second);
            };
        }
    }

    /** One variable over time, with a point for each interval. */
    public record Series(String name, String unit, Fold fold, Values points) {
        /** Returns the value of the whole profile: all its points, folded. */
        public double total() {
            double total = points.size() == 0 ? 0 : points.get(0);
            for (int i = 1; i < points.size(); i++) total = fold.merge(total, points.get(i));
            return total;
        }
    }

    /** One histogram over time: for each interval, the buckets that gained values in it. It has intervals of its own. */
    public record HistogramSeries(String name, String unit, Values intervalEnds, List<List<Bucket>> intervals) {
        public HistogramSeries {
            intervals = intervals.stream().map(List::copyOf).toList();
        }
    }

    /** How many values fell into the bucket whose upper bound is {@code value}. */
    public record Bucket(long value, long count) {}

    /** What the counters bound to one kind of object gained, with a row for each object. */
    public record ObjectTable(String kind, List<String> variables, List<ObjectRow> rows) {
        public ObjectTable {
            variables = List.copyOf(variables);
            rows = List.copyOf(rows);
        }

        /** Returns a row's total of a variable, or 0 if there is no such variable. */
        public double total(ObjectRow row, String variable) {
            int column = variables.indexOf(variable);
            return column < 0 ? 0 : row.totals().get(column);
        }
    }

    /**
     * One object's totals, in the order of its table's variables.
     *
     * @param key what tells the object from others of its kind, the same in every rank: a peer's world rank or a
     *     communicator's id
     */
    public record ObjectRow(String name, long key, Values totals) {}
}
