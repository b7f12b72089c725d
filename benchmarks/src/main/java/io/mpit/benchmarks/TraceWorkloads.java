package io.mpit.benchmarks;

import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.exporters.otf2.Otf2Export;
import io.mpit.exporters.perfetto.PerfettoExport;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Analyses the trace in a folder, and exports it there in each format. It prints one "name value" line per figure. Each
 * is of a single pass that the JIT has not seen before, as in a command. {@link TracedExchange} makes a trace of any size.
 */
public final class TraceWorkloads {
    private TraceWorkloads() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        long start = System.nanoTime();
        Trace trace = Trace.open(folder);
        long events = TraceAnalysis.of(trace, _ -> {}).events();
        printRate("analysis", events, start);

        start = System.nanoTime();
        try (OutputStream out = Files.newOutputStream(folder.resolve("trace.pftrace"))) {
            PerfettoExport.write(trace, out, _ -> {});
        }
        printRate("perfetto", events, start);

        start = System.nanoTime();
        Otf2Export.write(trace, folder.resolve("otf2"), _ -> {});
        printRate("otf2", events, start);

        System.out.printf(Locale.ROOT, "trace_events %d%n", events);
        System.out.printf(Locale.ROOT, "trace_bytes_per_event %.1f%n", (double) trace.bytes() / events);
    }

    private static void printRate(String name, long events, long startNanos) {
        System.out.printf(
                Locale.ROOT, "%s_events_per_second %.0f%n", name, 1e9 * events / (System.nanoTime() - startNanos));
    }
}
