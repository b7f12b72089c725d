package io.mpit.exporters.hdr;

import io.mpit.analysis.text.Words;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/**
 * Writes each histogram of each rank, a line for each interval that has values, tagged {@code VARIABLE.rankN}. Times
 * are seconds from the log's base time. A tag's lines are in order; one tag follows another.
 */
public final class IntervalLog {
    private static final double NANOS_PER_SECOND = 1e9;

    /** The column for the maximum is in the variable's own unit, where the library's default would divide by 1e6. */
    private static final double MAX_VALUE_RATIO = 1;

    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private final HistogramLogWriter log = new HistogramLogWriter(new PrintStream(lines, true, StandardCharsets.UTF_8));
    private final Histogram histogram = new Histogram(3);
    private Instant base = Instant.MIN;

    private IntervalLog() {}

    /** Writes the log of a run. Its base time is the start of the lowest rank. */
    public static void write(ProfileFolder profiles, Writer out) throws IOException {
        IntervalLog log = new IntervalLog();
        profiles.forEach(profile -> {
            if (log.base.equals(Instant.MIN)) log.begin(profile.span().start());
            for (Profile.HistogramSeries series : profile.histograms()) log.add(profile, series);
            out.write(log.lines.toString(StandardCharsets.UTF_8));
            log.lines.reset();
        });
    }

    private void begin(Instant start) {
        base = start;
        log.outputLogFormatVersion();
        log.outputStartTime(base.toEpochMilli());
        log.outputBaseTime(base.toEpochMilli());
        log.outputLegend();
    }

    private void add(Profile profile, Profile.HistogramSeries series) {
        String tag = Words.printable(series.name()).replaceAll("[, ]", "_") + ".rank"
                + profile.origin().rank();
        // Readers skip what lies before the start, so a rank that began a moment earlier is moved up to it.
        double offset = Math.max(0, profile.span().start().toEpochMilli() - base.toEpochMilli()) / 1e3;
        double begin = offset;
        for (int i = 0; i < series.intervals().size(); i++) {
            double end = offset + series.intervalEnds().get(i) / NANOS_PER_SECOND;
            List<Profile.Bucket> buckets = series.intervals().get(i);
            if (!buckets.isEmpty()) {
                histogram.reset();
                histogram.setTag(tag);
                for (Profile.Bucket bucket : buckets) histogram.recordValueWithCount(bucket.value(), bucket.count());
                log.outputIntervalHistogram(begin, end, histogram, MAX_VALUE_RATIO);
            }
            begin = end;
        }
    }
}
