package io.mpit.cli;

import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.exporters.text.Colours;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Help.Ansi;

/** The folders that jobs record into: checks them before a run, and reads them after it. */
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

    /** Finds out before the job runs what a rank would only warn of. Ranks may have another working directory. */
    static String writable(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new NotDirectoryException(directory.toString());
        }
        if (!Files.isWritable(Files.createDirectories(directory))) {
            throw new AccessDeniedException(directory.toString());
        }
        return directory.toAbsolutePath().toString();
    }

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
