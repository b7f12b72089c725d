package io.mpit.exporters.text;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A series as one line of characters, heavier for higher values. */
final class Sketch {
    static final String LEVELS = "_.:-=+*#";

    private static final int WIDTH = 60;

    private Sketch() {}

    /** Shows the highest of the points that share a character; only 0 gets the lowest level. */
    static String ofPeaks(List<Double> points, double top) {
        return draw(points, column -> Math.ceil(column.max().orElse(0) / top * (LEVELS.length() - 1)));
    }

    /** Shows the mean of the points that share a character. */
    static String ofMeans(List<? extends Number> points, double top) {
        return draw(points, column -> Math.rint(column.average().orElse(0) / top * (LEVELS.length() - 1)));
    }

    private static String draw(List<? extends Number> points, ToDoubleFunction<DoubleStream> level) {
        int columns = Math.min(WIDTH, points.size());
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns; i++) {
            DoubleStream column =
                    points.subList(i * points.size() / columns, (i + 1) * points.size() / columns).stream()
                            .mapToDouble(Number::doubleValue);
            line.append(LEVELS.charAt(Math.clamp((long) level.applyAsDouble(column), 0, LEVELS.length() - 1)));
        }
        return line.toString();
    }
}
