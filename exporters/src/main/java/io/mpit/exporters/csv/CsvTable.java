package io.mpit.exporters.csv;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Report;
import io.mpit.sampler.profile.Frame;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Slice;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The tables that can be written as CSV. */
public enum CsvTable {
    /** Each variable's total, for each process and for each of its objects. */
    TOTALS("rank", "variable", "object_kind", "object", "value"),
    /** Each variable over time. */
    SERIES("rank", "variable", "unit", "fold", "begin_nanos", "end_nanos", "value"),
    /** Each thread's time, by activity, region and line. */
    TIME("rank", "thread", "activity", "peer", "region", "method", "location", "call", "nanos", "samples"),
    /** The wait states. */
    WAITS("kind", "rank", "cause_rank", "nanos", "root_cause_rank", "site"),
    /** What each rank sent to each other. */
    TRAFFIC("from", "to", "messages", "bytes", "wait_nanos");

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list
    private final List<String> columns;

    CsvTable(String... columns) {
        this.columns = List.of(columns);
    }

    /** Returns whether a trace alone cannot fill this table. */
    public boolean needsProfile() {
        return this != WAITS && this != TRAFFIC;
    }

    /** Writes this table of a run, with a line of headings. */
    public void write(Report report, ProfileFolder profiles, Writer out) throws IOException {
        try (CsvRows rows = new CsvRows(out)) {
            rows.add(columns.toArray());
            switch (this) {
                case TOTALS -> profiles.forEach(profile -> addTotals(profile, rows));
                case SERIES -> profiles.forEach(profile -> addSeries(profile, rows));
                case TIME -> profiles.forEach(profile -> addTime(profile, rows));
                case WAITS -> addWaits(report, rows);
                case TRAFFIC -> addTraffic(report, rows);
            }
        }
    }

    private static void addTotals(Profile profile, CsvRows rows) throws IOException {
        int rank = profile.origin().rank();
        for (Profile.Series series : profile.series()) rows.add(rank, series.name(), "", "", series.total());
        for (Profile.ObjectTable table : profile.objects()) {
            for (Profile.ObjectRow row : table.rows()) {
                for (int i = 0; i < table.variables().size(); i++) {
                    rows.add(
                            rank,
                            table.variables().get(i),
                            table.kind(),
                            row.name(),
                            row.totals().get(i));
                }
            }
        }
    }

    private static void addSeries(Profile profile, CsvRows rows) throws IOException {
        int rank = profile.origin().rank();
        for (Profile.Series series : profile.series()) {
            String fold = series.fold().name().toLowerCase(Locale.ROOT);
            double begin = 0;
            for (int i = 0; i < series.points().size(); i++) {
                double end = profile.intervalEnds().get(i);
                rows.add(
                        rank,
                        series.name(),
                        series.unit(),
                        fold,
                        begin,
                        end,
                        series.points().get(i));
                begin = end;
            }
        }
    }

    private static void addTime(Profile profile, CsvRows rows) throws IOException {
        for (Slice slice : profile.slices()) {
            Optional<Frame> site = slice.site();
            rows.add(
                    profile.origin().rank(),
                    slice.thread(),
                    slice.activity().key(),
                    slice.peer(),
                    String.join("/", slice.region()),
                    site.map(Frame::method).orElse(""),
                    site.map(Frame::location).orElse(""),
                    slice.call(),
                    slice.nanos(),
                    slice.samples());
        }
    }

    private static void addWaits(Report report, CsvRows rows) throws IOException {
        for (List<Report.WaitState> waits : List.of(report.waitStates(), report.minorWaitStates())) {
            for (Report.WaitState wait : waits) {
                rows.add(wait.kind(), wait.rank(), wait.causeRank(), wait.nanos(), wait.rootCauseRank(), wait.site());
            }
        }
    }

    private static void addTraffic(Report report, CsvRows rows) throws IOException {
        for (JobProfile.Pair pair : report.traffic()) {
            rows.add(pair.from(), pair.to(), pair.messages(), pair.bytes(), pair.waitNanos());
        }
    }
}
