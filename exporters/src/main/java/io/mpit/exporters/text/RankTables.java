package io.mpit.exporters.text;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.profile.Split;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The tables of a text report that have a row for each rank or thread. */
final class RankTables {
    static final int BAR_WIDTH = 30;
    static final String LEGEND = "# computing, + working, . waiting";

    private RankTables() {}

    static void addRanks(Sections text, JobProfile job) {
        List<JobProfile.Rank> ranks = new ArrayList<>(job.ranks());
        boolean all = text.hasRoomFor(ranks.size());
        if (!all) ranks.sort(Comparator.comparingDouble(rank -> -rank.busyNanos()));
        text.table(
                "Time per rank" + (all ? "" : ", the busiest first") + " (" + LEGEND + ")",
                new TextTable().right("RANK", "COMPUTING", "WORKING", "WAITING").left(""),
                ranks,
                rank -> List.of(
                        rank.rank(),
                        part(rank.time(), rank.time().computingNanos()),
                        part(rank.time(), rank.time().workingNanos()),
                        part(rank.time(), rank.time().waitingNanos()),
                        bar(rank.time())));
        addImbalance(text, job);
        text.table(
                "Messages, and who waited for whom",
                new TextTable()
                        .right("RANK", "SENT", "BYTES", "RECEIVED", "BYTES")
                        .left("WAITED MOST FOR"),
                ranks,
                rank -> List.of(
                        rank.rank(),
                        Units.exact(rank.messagesSent()),
                        Units.bytes(rank.bytesSent()),
                        Units.exact(rank.messagesReceived()),
                        Units.bytes(rank.bytesReceived()),
                        rank.waitsMostFor() < 0
                                ? "-"
                                : "rank " + rank.waitsMostFor() + ": " + Units.duration(rank.waitsMostNanos())));
    }

    static void addThreads(Sections text, JobProfile job) {
        text.table(
                "Threads",
                new TextTable().right("RANK").left("THREAD").right("COMPUTING", "WORKING", "WAITING"),
                job.ranks().stream()
                        .filter(rank -> rank.threads().size() > 1)
                        .flatMap(rank -> rank.threads().stream().map(thread -> Map.entry(rank.rank(), thread)))
                        .toList(),
                entry -> {
                    Split time = entry.getValue().time();
                    return List.of(
                            entry.getKey(),
                            entry.getValue().name(),
                            part(time, time.computingNanos()),
                            part(time, time.workingNanos()),
                            part(time, time.waitingNanos()));
                });
    }

    private static void addImbalance(Sections text, JobProfile job) {
        var busy = job.ranks().stream().mapToDouble(JobProfile.Rank::busyNanos).summaryStatistics();
        if (busy.getCount() < 2 || busy.getMax() == 0) return;
        text.line("Busy time: least " + Units.duration(busy.getMin()) + ", mean " + Units.duration(busy.getAverage())
                + ", most " + Units.duration(busy.getMax()) + " ("
                + Units.percent(busy.getMax() / busy.getAverage() - 1) + " above the mean)");
    }

    /** For example {@code 1.2 s 40%}, with the percentages of a column under one another. */
    private static String part(Split time, long nanos) {
        String percent = Units.percent(time.share(nanos));
        return Units.duration(nanos) + " ".repeat(5 - percent.length()) + percent;
    }

    private static String bar(Split time) {
        int computing = (int) Math.round(BAR_WIDTH * time.share(time.computingNanos()));
        int busy = (int) Math.round(BAR_WIDTH * time.share(time.computingNanos() + time.workingNanos()));
        return "#".repeat(computing) + "+".repeat(busy - computing) + ".".repeat(BAR_WIDTH - busy);
    }
}
