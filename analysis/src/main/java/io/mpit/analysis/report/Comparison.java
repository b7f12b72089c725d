package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Two runs side by side.
 *
 * @param first the folder of the run that is reported
 * @param second the folder of the run that it is compared with
 * @param settings the control variables that differ
 * @param notes both reports' notes, each after the name of its folder
 */
public record Comparison(
        String first,
        String second,
        List<Row> totals,
        List<Row> findings,
        List<Row> lines,
        List<Setting> settings,
        List<String> notes) {
    private static final String NANOS = "nanoseconds";
    private static final int MOST_LINES = 10;

    /** One figure of both runs; {@code unit} is {@code nanoseconds}, {@code bytes} or empty. */
    public record Row(String name, String unit, double first, double second) {}

    /** One control variable's value in both runs. */
    public record Setting(String name, String first, String second) {}

    /** Compares two reports, in what both have. */
    public static Comparison of(Report first, Report second) {
        List<Row> totals = new ArrayList<>();
        totals.add(row("Elapsed", NANOS, first, second, Report::nanos));
        totals.add(row("Ranks", "", first, second, Report::ranks));
        totals.add(row("Messages", "", first, second, Report::messages));
        totals.add(row("Bytes", "bytes", first, second, Report::bytes));
        List<Row> findings = join(first, second, Comparison::nanosByFinding);
        List<String> notes = Stream.of(first, second)
                .flatMap(report -> report.notes().stream().map(note -> report.folder() + ": " + note))
                .toList();
        JobProfile one = first.profile();
        JobProfile other = second.profile();
        if (one == null || other == null) {
            return new Comparison(first.folder(), second.folder(), totals, findings, List.of(), List.of(), notes);
        }
        totals.add(row("Computing", NANOS, one, other, job -> job.time().computingNanos()));
        totals.add(row("Working", NANOS, one, other, job -> job.time().workingNanos()));
        totals.add(row("Waiting", NANOS, one, other, job -> job.time().waitingNanos()));
        List<Row> lines = join(one, other, Comparison::nanosByLine).stream()
                .limit(MOST_LINES)
                .toList();
        return new Comparison(first.folder(), second.folder(), totals, findings, lines, differences(one, other), notes);
    }

    private static <T> Row row(String name, String unit, T first, T second, ToDoubleFunction<T> figure) {
        return new Row(name, unit, figure.applyAsDouble(first), figure.applyAsDouble(second));
    }

    /** Returns a row for each name in either run, the largest change first. */
    private static <T> List<Row> join(T first, T second, Function<T, Map<String, Long>> nanosByName) {
        Map<String, Long> one = nanosByName.apply(first);
        Map<String, Long> other = nanosByName.apply(second);
        TreeSet<String> names = new TreeSet<>(one.keySet());
        names.addAll(other.keySet());
        return names.stream()
                .map(name -> row(name, NANOS, one, other, run -> run.getOrDefault(name, 0L)))
                .sorted(Comparator.comparingDouble(row -> -Math.abs(row.first() - row.second())))
                .toList();
    }

    private static Map<String, Long> nanosByFinding(Report report) {
        Map<String, Long> nanos = new LinkedHashMap<>();
        for (Finding finding : report.findings()) nanos.merge(finding.kind(), finding.nanos(), Long::sum);
        return nanos;
    }

    private static Map<String, Long> nanosByLine(JobProfile job) {
        Map<String, Long> nanos = new LinkedHashMap<>();
        for (List<JobProfile.Site> sites : List.of(job.callSites(), job.hotLines())) {
            for (JobProfile.Site site : sites) {
                nanos.merge(
                        (site.location() + " " + site.call()).strip(),
                        site.time().nanos(),
                        Long::sum);
            }
        }
        return nanos;
    }

    private static List<Setting> differences(JobProfile first, JobProfile second) {
        return first.settings().entrySet().stream()
                .map(setting -> new Setting(
                        setting.getKey(),
                        setting.getValue(),
                        second.settings().getOrDefault(setting.getKey(), setting.getValue())))
                // Two runs are always recorded into different folders.
                .filter(setting -> !setting.name().endsWith("_dir"))
                .filter(setting -> !setting.first().equals(setting.second()))
                .toList();
    }
}
