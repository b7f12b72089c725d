package io.mpit.benchmarks.compare;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws the sweep's one-way times over the message size. */
final class SweepPlot {
    private static final Pattern PING_PONG = Pattern.compile("(\\w*)pingpong_([1-9]\\d*)(B|KiB|MiB)");
    private static final Map<String, Integer> SHIFTS = Map.of("B", 0, "KiB", 10, "MiB", 20);
    private static final List<Color> COLOURS = List.of(
            new Color(0x0B3D91),
            new Color(0x2A8FD4),
            new Color(0x1B9E77),
            new Color(0xD95F02),
            new Color(0xC2185B),
            Color.GRAY);

    private SweepPlot() {}

    static void write(Results sweep, Path png) throws IOException {
        XYSeriesCollection lines = new XYSeriesCollection();
        List<String> contenders = sweep.contenders();
        String ours = contenders.getFirst();
        lines.addSeries(line(sweep, ours, "", "mpit, MPI.newByteBuffer"));
        lines.addSeries(line(sweep, ours, "direct_", "mpit, direct buffer"));
        lines.addSeries(line(sweep, ours, "array_", "mpit, array"));
        for (String peer : contenders.subList(1, contenders.size())) {
            lines.addSeries(line(sweep, peer, "", peer + ", C"));
        }

        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        for (int i = 0; i < lines.getSeriesCount(); i++) {
            renderer.setSeriesPaint(i, COLOURS.get(i));
            renderer.setSeriesStroke(i, new BasicStroke(2));
        }
        XYPlot plot = new XYPlot(lines, axis("message size, bytes"), axis("one-way time, ns"), renderer);
        JFreeChart chart = new JFreeChart("Ping-pong over shared memory (lower is better)", plot);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(png.toFile(), chart, 960, 560);
    }

    private static XYSeries line(Results sweep, String contender, String memory, String label) {
        XYSeries line = new XYSeries(label);
        for (String figure : sweep.figuresOf(contender)) {
            Matcher name = PING_PONG.matcher(figure);
            if (!name.matches() || !name.group(1).equals(memory)) continue;
            long bytes = Long.parseLong(name.group(2)) << SHIFTS.getOrDefault(name.group(3), 0);
            line.add((double) bytes, sweep.medianNanos(contender, figure));
        }
        return line;
    }

    private static LogAxis axis(String label) {
        LogAxis axis = new LogAxis(label);
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat("#,###"));
        return axis;
    }
}
