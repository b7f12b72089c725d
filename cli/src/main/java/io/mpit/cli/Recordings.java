package io.mpit.cli;

import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.exporters.text.Colours;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Help.Ansi;

/** Reads what {@code --profile} and {@code --trace} recorded, showing progress where that takes a while. */
final class Recordings {
    private static final long MEBIBYTE = 1 << 20;

    /** A smaller trace is read before a bar could be looked at. */
    private static final long LONG_TRACE_BYTES = 8 * MEBIBYTE;

    /** Work that reads a whole trace. */
    interface Reading<T> {
        /** Does the work, and tells how many of the trace's bytes it has read now and then. */
        T read(LongConsumer progress) throws IOException;
    }

    private Recordings() {}

    static Report report(Path folder) throws IOException {
        return Reports.read(folder, trace -> withProgress(trace, progress -> TraceAnalysis.of(trace, progress)));
    }

    /** Prints a text report, in colour on a terminal. */
    static void print(String report) throws IOException {
        Output.write(null, out -> out.write(Ansi.AUTO.enabled() ? Colours.add(report) : report));
    }

    static <T> T withProgress(Trace trace, Reading<T> reading) throws IOException {
        if (trace.bytes() < LONG_TRACE_BYTES) return reading.read(_ -> {});
        try (ProgressBar bar = new ProgressBarBuilder()
                .setTaskName("Reading the trace")
                .setInitialMax(trace.bytes())
                .setUnit(" MiB", MEBIBYTE)
                .setStyle(ProgressBarStyle.ASCII)
                .build()) {
            return reading.read(bar::stepTo);
        }
    }
}
