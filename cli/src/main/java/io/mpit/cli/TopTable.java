package io.mpit.cli;

import io.mpit.analysis.live.JobActivity;
import io.mpit.analysis.live.RankActivity;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.List;
import java.util.function.Function;

/** The columns of {@code mpit top}, on the screen and in plain lines. */
final class TopTable {
    /**
     * One column.
     *
     * @param width on the screen, where columns must not jump as the values change
     * @param importance a narrow screen drops the least important columns
     */
    record Column(String heading, int width, boolean isNumber, int importance, Function<RankActivity, Object> cell) {
        String text(RankActivity rank) {
            return cell.apply(rank).toString();
        }
    }

    static final Column RANK = new Column("RANK", 4, true, 9, RankActivity::rank);
    static final Column AWAITED =
            new Column("FOR", 4, true, 8, rank -> rank.awaitedRank() < 0 ? "-" : rank.awaitedRank());
    static final Column STATE = new Column("STATE", 10, false, 9, RankActivity::state);
    static final Column WAIT = new Column("WAIT", 4, true, 9, rank -> Units.percent(rank.waitShare()));

    static final List<Column> COLUMNS = List.of(
            RANK,
            new Column("PID", 7, true, 1, RankActivity::pid),
            STATE,
            new Column("CALL", 9, false, 6, rank -> rank.operation().isEmpty() ? "-" : rank.operation()),
            WAIT,
            AWAITED,
            new Column("SEND/s", 6, true, 7, rank -> Units.count(rank.sent().messagesPerSecond())),
            new Column("OUT/s", 8, true, 5, rank -> Units.bytes(rank.sent().bytesPerSecond())),
            new Column("RECV/s", 6, true, 3, rank -> Units.count(rank.received().messagesPerSecond())),
            new Column("IN/s", 8, true, 2, rank -> Units.bytes(rank.received().bytesPerSecond())),
            new Column("POSTED", 6, true, 4, rank -> Units.count((double) rank.posted())),
            new Column("UNEXP", 5, true, 7, rank -> Units.count((double) rank.unexpected())),
            new Column("CPU", 4, true, 3, rank -> Units.percent(rank.cores())),
            new Column("HEAP", 8, true, 0, rank -> Units.bytes((double) rank.heapBytes())));

    private TopTable() {}

    static String title(JobActivity activity) {
        WatchedJob job = activity.job();
        return job.name() + ": " + totals(activity);
    }

    static String totals(JobActivity activity) {
        WatchedJob job = activity.job();
        double messages = 0;
        double bytes = 0;
        double waiting = 0;
        for (RankActivity rank : activity.ranks()) {
            messages += rank.sent().messagesPerSecond();
            bytes += rank.sent().bytesPerSecond();
            waiting += rank.waitShare() / activity.ranks().size();
        }
        return Words.plural(job.size(), "rank") + (job.isAlive() ? ", up " : ", ended after ")
                + Units.duration(1e6 * (job.lastSeenMillis() - job.startMillis())) + ", " + Units.count(messages)
                + " messages/s, " + Units.bytes(bytes) + "/s, " + Units.percent(waiting) + " waiting";
    }

    static TextTable plain(List<RankActivity> ranks) {
        TextTable table = new TextTable();
        for (Column column : COLUMNS) {
            if (column.isNumber()) {
                table.right(column.heading());
            } else {
                table.left(column.heading());
            }
        }
        for (RankActivity rank : ranks) {
            table.row(COLUMNS.stream().map(column -> column.text(rank)).toArray());
        }
        return table;
    }
}
