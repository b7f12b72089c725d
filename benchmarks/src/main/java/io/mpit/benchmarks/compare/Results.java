package io.mpit.benchmarks.compare;

import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A suite's figures, by contender and round. A ratio is taken within each round, since the distance between two virtual
 * cores, and every time with it, changes from one minute to the next.
 */
final class Results {
    /** C has one kind of memory, so these figures are held against the peer's of the plain name. */
    private static final String MEMORY_KIND = "^(array|heap|direct)_";

    private final Map<String, List<Map<String, Double>>> rounds = new LinkedHashMap<>();

    /** The first contender added is the one that the others are compared with. */
    void add(String contender, Map<String, Double> figures) {
        rounds.computeIfAbsent(contender, _ -> new ArrayList<>()).add(figures);
    }

    List<String> contenders() {
        return List.copyOf(rounds.keySet());
    }

    Set<String> figuresOf(String contender) {
        return roundsOf(contender).getFirst().keySet();
    }

    double medianNanos(String contender, String figure) {
        return median(IntStream.range(0, roundsOf(contender).size())
                .mapToDouble(round -> nanos(contender, figure, round))
                .sorted()
                .toArray());
    }

    /** Above 1x the first contender is faster. */
    TextTable table() {
        List<String> names = contenders();
        TextTable table = new TextTable().left("figure").right(names.toArray(String[]::new));
        for (String figure : figuresOf(names.getFirst())) {
            List<String> cells =
                    new ArrayList<>(List.of(figure, Units.duration(medianNanos(names.getFirst(), figure))));
            for (String peer : names.subList(1, names.size())) cells.add(ratio(names.getFirst(), peer, figure));
            table.row(cells.toArray());
        }
        return table;
    }

    private String ratio(String ours, String peer, String figure) {
        double[] ratios = IntStream.range(0, roundsOf(peer).size())
                .mapToDouble(round -> nanos(peer, figure, round) / nanos(ours, figure, round))
                .sorted()
                .toArray();
        if (Double.isNaN(ratios[0])) return "";
        return String.format(Locale.ROOT, "%.2fx (%.2f-%.2f)", median(ratios), ratios[0], ratios[ratios.length - 1]);
    }

    private double nanos(String contender, String figure, int round) {
        Map<String, Double> figures = roundsOf(contender).get(round);
        return figures.getOrDefault(figure, figures.getOrDefault(figure.replaceFirst(MEMORY_KIND, ""), Double.NaN));
    }

    private List<Map<String, Double>> roundsOf(String contender) {
        return rounds.getOrDefault(contender, List.of());
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
