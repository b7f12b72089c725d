package io.mpit.cli;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.trace.Trace;
import io.mpit.exporters.csv.CsvTable;
import io.mpit.exporters.folded.FoldedStacks;
import io.mpit.exporters.hdr.IntervalLog;
import io.mpit.exporters.json.JsonReport;
import io.mpit.exporters.otf2.Otf2Export;
import io.mpit.exporters.perfetto.PerfettoExport;
import io.mpit.sampler.profile.ProfileFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code mpit export}. */
@Command(name = "export", sortOptions = false, description = "Writes a profile or a trace in another tool's format.")
final class ExportCommand implements Callable<Integer> {
    enum Format {
        JSON,
        CSV,
        HDR,
        FOLDED,
        PERFETTO,
        OTF2
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "What 'run --profile DIR', 'run --trace DIR' or both recorded.")
    private Path folder = Path.of("");

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = {
                "json (the default): the report and every rank's whole profile.",
                "csv: one table; see --table.",
                "hdr: the profile's histograms, as an HdrHistogram interval log.",
                "folded: the profile's stacks, for flame graphs.",
                "perfetto: the trace, as a timeline with an arrow for each message.",
                "otf2: the trace, as an archive for Vampir and Scalasca."
            })
    private Format format = Format.JSON;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write; for otf2, a folder. By default, to standard output, but traces"
                    + " go to DIR/trace.pftrace and DIR/otf2.")
    private @Nullable Path output;

    @Option(
            names = "--table",
            paramLabel = "TABLE",
            description = "For csv: totals (the default), series, time, waits (the default for a trace) or traffic.")
    private @Nullable CsvTable table;

    @Option(names = "--per-rank", description = "For folded: keeps the ranks' stacks apart.")
    private boolean perRank;

    @Override
    public Integer call() throws IOException {
        if (table != null && format != Format.CSV) throw new IllegalArgumentException("--table needs --format csv");
        if (perRank && format != Format.FOLDED) throw new IllegalArgumentException("--per-rank needs --format folded");
        ProfileFolder profiles = new ProfileFolder(folder);
        switch (format) {
            case JSON -> {
                Report report = warned(Recordings.report(folder));
                Output.write(output, out -> JsonReport.export(report, profiles, out));
            }
            case CSV -> {
                CsvTable chosen =
                        Objects.requireNonNullElse(table, profiles.isEmpty() ? CsvTable.WAITS : CsvTable.TOTALS);
                Report report = warned(chosen.needsProfile() ? profileOnly(profiles) : Recordings.report(folder));
                Output.write(output, out -> chosen.write(report, profiles, out));
            }
            case HDR -> {
                warned(profileOnly(profiles));
                Output.write(output, out -> IntervalLog.write(profiles, out));
            }
            case FOLDED -> {
                warned(profileOnly(profiles));
                Output.write(output, out -> FoldedStacks.write(profiles, perRank, out));
            }
            case PERFETTO -> writePerfetto(Trace.open(folder));
            case OTF2 -> writeOtf2(Trace.open(folder));
        }
        return ExitCode.OK;
    }

    private void writePerfetto(Trace trace) throws IOException {
        Path file = output == null ? folder.resolve("trace.pftrace") : output;
        Output.writeBytes(
                file,
                out -> warn(Recordings.withProgress(trace, progress -> PerfettoExport.write(trace, out, progress))
                        .warnings()));
        if (output == null) Failures.say(spec.commandLine(), "wrote " + file + ", for the Perfetto UI");
    }

    private void writeOtf2(Trace trace) throws IOException {
        Path archive = output == null ? folder.resolve("otf2") : output;
        if (Output.isStandard(archive)) throw new IllegalArgumentException("an OTF2 archive needs a folder, not '-'");
        warn(Recordings.withProgress(trace, progress -> Otf2Export.write(trace, archive, progress))
                .warnings());
        Failures.say(spec.commandLine(), "wrote " + Otf2Export.anchor(archive));
    }

    private Report profileOnly(ProfileFolder profiles) throws IOException {
        return Reports.of(folder.toString(), JobProfile.read(profiles));
    }

    private Report warned(Report report) {
        warn(report.notes());
        return report;
    }

    /** Most formats have no place to say that ranks or events are missing. */
    private void warn(List<String> notes) {
        for (String note : notes) Failures.say(spec.commandLine(), note);
    }
}
