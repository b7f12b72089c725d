package io.mpit.cli;

import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.exporters.html.HtmlReport;
import io.mpit.exporters.json.JsonReport;
import io.mpit.exporters.text.TextReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mpit report}. */
@Command(name = "report", sortOptions = false, description = "Says where a job's time went, why, and what to try.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "What 'run --profile DIR', 'run --trace DIR' or both recorded.")
    private Path folder = Path.of("");

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also writes the report as one HTML file, which needs no network.")
    private @Nullable Path html;

    @Option(names = "--json", description = "Prints JSON in place of text.")
    private boolean json;

    @Option(names = "--all", description = "Prints every row of each table, and the least and most of each variable.")
    private boolean all;

    @Option(names = "--compare", paramLabel = "DIR", description = "Sets another run beside this one.")
    private @Nullable Path other;

    @Override
    public Integer call() throws IOException {
        Report report = Recordings.report(folder);
        Comparison comparison = other == null ? null : Comparison.of(report, Recordings.report(other));
        if (html != null) {
            Output.write(html, out -> HtmlReport.write(report, comparison, out));
            if (Output.isStandard(html)) return ExitCode.OK;
        }
        if (json) {
            Output.write(null, out -> JsonReport.write(report, comparison, out));
        } else if (comparison != null) {
            Recordings.print(TextReport.comparison(comparison));
        } else {
            Recordings.print(all ? TextReport.unabridged(report) : TextReport.full(report));
        }
        return ExitCode.OK;
    }
}
