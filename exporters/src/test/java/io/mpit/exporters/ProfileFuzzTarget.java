package io.mpit.exporters;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.exporters.csv.CsvTable;
import io.mpit.exporters.folded.FoldedStacks;
import io.mpit.exporters.hdr.IntervalLog;
import io.mpit.exporters.html.HtmlReport;
import io.mpit.exporters.text.Colours;
import io.mpit.exporters.text.TextReport;
import io.mpit.sampler.profile.ProfileFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Takes a profile's header and unpacked body, so that changes get past the checksum. What is read must be shown. */
public final class ProfileFuzzTarget {
    static final int HEADER_BYTES = 12;

    private static final ProfileFolder FOLDER = new ProfileFolder(Path.of("."));

    private ProfileFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        int header = Math.min(HEADER_BYTES, input.length);
        try (OutputStream file = Files.newOutputStream(FOLDER.path().resolve("rank-0.profile"))) {
            file.write(input, 0, header);
            try (OutputStream body = new GZIPOutputStream(file)) {
                body.write(input, header, input.length - header);
            }
        }
        Report report;
        try {
            report = Reports.of("fuzz", JobProfile.read(FOLDER));
        } catch (IOException refused) {
            return;
        }
        Comparison comparison = Comparison.of(report, report);
        Writer out = Writer.nullWriter();
        out.write(Colours.add(TextReport.unabridged(report) + TextReport.comparison(comparison)));
        HtmlReport.write(report, comparison, out);
        for (CsvTable table : CsvTable.values()) table.write(report, FOLDER, out);
        IntervalLog.write(FOLDER, out);
        FoldedStacks.write(FOLDER, true, out);
    }
}
