package io.mpit.exporters.text;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Who sent how much to whom: a matrix while that fits a screen, else the heaviest pairs. */
final class TrafficTable {
    private static final int LARGEST_MATRIX = 8;

    private TrafficTable() {}

    static void add(Sections text, Report report) {
        List<JobProfile.Pair> pairs = report.traffic().stream()
                .filter(pair -> pair.messages() > 0)
                .sorted(Comparator.comparingLong(pair -> -pair.bytes()))
                .toList();
        if (pairs.isEmpty()) return;
        if (report.ranks() <= LARGEST_MATRIX) {
            addMatrix(text, report.ranks(), pairs);
            return;
        }
        text.table(
                "Traffic, the heaviest pairs first",
                new TextTable().right("FROM", "TO", "MESSAGES", "BYTES"),
                pairs,
                pair -> List.of(pair.from(), pair.to(), Units.exact(pair.messages()), Units.bytes(pair.bytes())));
    }

    private static void addMatrix(Sections text, int size, List<JobProfile.Pair> pairs) {
        List<Integer> ranks = IntStream.range(0, size).boxed().toList();
        TextTable table = new TextTable().right("FROM");
        for (int to : ranks) table.right("TO " + to);
        text.table("Traffic", table, ranks, from -> {
            List<Object> cells = new ArrayList<>(Collections.nCopies(size, "-"));
            for (JobProfile.Pair pair : pairs) {
                if (pair.from() == from) cells.set(pair.to(), Units.bytes(pair.bytes()));
            }
            cells.addFirst(from);
            return cells;
        });
    }
}
