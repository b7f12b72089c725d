package io.mpit.exporters.text;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.profile.Split;
import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Finding;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Writes a report as text: the findings first, then the tables behind them. */
public final class TextReport {
    private static final int USUAL_ROWS = 20;

    private TextReport() {}

    /** Returns the first screen of a report: the findings, and the time of each rank. */
    public static String summary(Report report) {
        Sections text = new Sections(USUAL_ROWS);
        addSummary(text, report);
        return text.toString();
    }

    /** Returns the report with every table, each cut to its first rows. */
    public static String full(Report report) {
        return tables(report, USUAL_ROWS).toString();
    }

    /** Returns every row of every table, and a table of the variables. */
    public static String unabridged(Report report) {
        Sections text = tables(report, Integer.MAX_VALUE);
        JobProfile profile = report.profile();
        if (profile != null) ProfileTables.addVariables(text, profile);
        return text.toString();
    }

    private static Sections tables(Report report, int mostRows) {
        Sections text = new Sections(mostRows);
        addSummary(text, report);
        JobProfile profile = report.profile();
        if (profile != null) ProfileTables.addDetails(text, profile);
        addTimeline(text, report.timeline());
        addWaitStates(text, report);
        addCriticalPath(text, report);
        TrafficTable.add(text, report);
        return text;
    }

    /** Returns two runs side by side. */
    public static String comparison(Comparison comparison) {
        Sections text = new Sections(Integer.MAX_VALUE);
        text.line("A: " + comparison.first());
        text.line("B: " + comparison.second());
        for (String note : comparison.notes()) text.paragraph("Note: ", note);
        addRows(text, "Totals", "FIGURE", comparison.totals());
        addRows(text, "Time lost, by finding", "FINDING", comparison.findings());
        addRows(text, "Lines that changed most", "LINE", comparison.lines());
        text.table(
                "Settings that differ",
                new TextTable().left("SETTING").right("A", "B"),
                comparison.settings(),
                setting -> List.of(setting.name(), setting.first(), setting.second()));
        return text.toString();
    }

    private static void addRows(Sections text, String title, String heading, List<Comparison.Row> rows) {
        text.table(
                title,
                new TextTable().left(heading).right("A", "B", "A VS B"),
                rows,
                row -> List.of(
                        row.name(),
                        Sections.quantity(row.first(), row.unit()),
                        Sections.quantity(row.second(), row.unit()),
                        change(row)));
    }

    private static String change(Comparison.Row row) {
        if (row.first() == row.second()) return "same";
        if (row.second() == 0) return "only in A";
        if (row.first() == 0) return "only in B";
        return (row.first() > row.second() ? "+" : "") + Units.percent(row.first() / row.second() - 1);
    }

    private static void addSummary(Sections text, Report report) {
        JobProfile profile = report.profile();
        String length = Words.plural(report.ranks(), "rank") + " for " + Units.duration(report.nanos());
        // A job is usually named after its program.
        String program =
                profile == null || profile.program().contains(report.job()) ? "" : " (" + profile.program() + ")";
        text.line("Job " + report.job() + program + ": " + length);
        if (profile != null) {
            Split time = profile.time();
            text.line(Units.percent(time.share(time.computingNanos())) + " computing, "
                    + Units.percent(time.share(time.workingNanos())) + " working in the library, "
                    + Units.percent(time.share(time.waitingNanos())) + " waiting");
        }
        text.heading("Findings");
        if (report.findings().isEmpty()) text.line("None: nothing that was measured costs this job much time.");
        int number = 1;
        for (Finding finding : report.findings()) addFinding(text, number++, finding);
        if (!report.notes().isEmpty()) text.line("");
        for (String note : report.notes()) text.paragraph("Note: ", note);
        if (profile != null) RankTables.addRanks(text, profile);
    }

    private static void addFinding(Sections text, int number, Finding finding) {
        if (number > 1) text.line("");
        text.paragraph(
                number + ". ",
                finding.title() + ", which cost " + Units.percent(finding.share()) + " of the job's time.");
        for (String evidence : finding.evidence()) text.paragraph("   - ", evidence);
        text.paragraph("   Try: ", finding.advice());
        if (!finding.settings().isEmpty()) {
            text.line("        mpit run --set " + String.join(" --set ", finding.settings()) + " ...");
        }
    }

    private static void addTimeline(Sections text, Report.Timeline timeline) {
        text.table(
                "Timeline of waiting (" + Sketch.LEVELS + " from never to always)",
                new TextTable().right("RANK").left("FROM START TO END"),
                timeline.lanes().stream()
                        .filter(lane -> lane.waitingPercent().size() > 1)
                        .toList(),
                lane -> List.of(lane.rank(), Sketch.ofMeans(lane.waitingPercent(), 100)));
    }

    private static void addWaitStates(Sections text, Report report) {
        TextTable table = new TextTable().left("KIND").right("RANK", "WAITED FOR", "TIME");
        if (report.traced()) table.right("ROOT CAUSE").left("LINE");
        String title = report.traced() ? "Wait states" : "Wait states, estimated from samples";
        text.table(title, table, report.waitStates(), wait -> {
            List<Object> cells = new ArrayList<>(
                    List.of(wait.kind(), wait.rank(), Sections.rank(wait.causeRank()), Units.duration(wait.nanos())));
            if (report.traced()) cells.addAll(List.of(Sections.rank(wait.rootCauseRank()), wait.site()));
            return cells;
        });
    }

    private static void addCriticalPath(Sections text, Report report) {
        double length = report.criticalPath().stream()
                .mapToDouble(Report.PathPart::nanos)
                .sum();
        text.table(
                "Critical path",
                new TextTable().right("RANK", "TIME", "SHARE").left("REGION"),
                report.criticalPath(),
                part -> List.of(
                        part.rank(),
                        Units.duration(part.nanos()),
                        Units.percent(part.nanos() / length),
                        part.region()));
    }
}
