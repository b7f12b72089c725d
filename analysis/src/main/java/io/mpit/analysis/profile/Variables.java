package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Profile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every variable and histogram of a job, over its ranks and over time. */
final class Variables {
    private final Map<String, Tally> tallies = new TreeMap<>();
    private final Map<String, Counts> histograms = new TreeMap<>();

    private record Counts(String unit, Percentiles values) {}

    void add(Profile profile) {
        for (Profile.Series series : profile.series()) {
            tallies.computeIfAbsent(series.name(), _ -> new Tally(series)).add(profile, series);
        }
        for (Profile.HistogramSeries series : profile.histograms()) {
            Counts counts =
                    histograms.computeIfAbsent(series.name(), _ -> new Counts(series.unit(), new Percentiles()));
            series.intervals().forEach(counts.values()::add);
        }
    }

    List<JobProfile.Variable> variables(double endNanos) {
        return tallies.values().stream().map(tally -> tally.variable(endNanos)).toList();
    }

    List<JobProfile.Distribution> distributions() {
        return histograms.entrySet().stream()
                .filter(entry -> entry.getValue().values().count() > 0)
                .map(entry -> distribution(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static JobProfile.Distribution distribution(String name, Counts counts) {
        Percentiles values = counts.values();
        return new JobProfile.Distribution(
                name,
                counts.unit(),
                values.count(),
                values.at(50),
                values.at(90),
                values.at(99),
                values.at(99.9),
                values.at(100));
    }

    private static final class Tally {
        private final Profile.Series first;
        private final Curve curve;
        private int ranks;
        private double sum;
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;
        private int minRank;
        private int maxRank;

        Tally(Profile.Series first) {
            this.first = first;
            curve = new Curve(first.fold());
        }

        void add(Profile profile, Profile.Series series) {
            double total = series.total();
            ranks++;
            sum += total;
            if (total < min) {
                min = total;
                minRank = profile.origin().rank();
            }
            if (total > max) {
                max = total;
                maxRank = profile.origin().rank();
            }
            curve.add(profile.intervalEnds(), series.points());
        }

        JobProfile.Variable variable(double endNanos) {
            double total = switch (first.fold()) {
                case SUM -> sum;
                case MAX -> max;
                case MIN -> min;
            };
            List<Double> points = Arrays.stream(curve.upTo(endNanos)).boxed().toList();
            return new JobProfile.Variable(
                    first.name(), first.unit(), first.fold(), total, sum / ranks, min, minRank, max, maxRank, points);
        }
    }
}
