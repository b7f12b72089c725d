package io.mpit.exporters.text;

import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.List;
import java.util.function.Function;

/** A text report as it grows. Whatever a line holds, it stays one line and cannot steer the terminal. */
final class Sections {
    /** The most rows of a table; the HTML and JSON forms have more. */
    static final int MOST_ROWS = 20;

    private final StringBuilder text = new StringBuilder();

    void line(String line) {
        text.append(Words.printable(line)).append('\n');
    }

    void heading(String title) {
        line("");
        line(title);
        line("-".repeat(title.length()));
    }

    /** Adds the first items as a table, or nothing if there are none. */
    <T> void table(String title, TextTable table, List<T> items, Function<T, List<Object>> cells) {
        if (items.isEmpty()) return;
        heading(title);
        items.stream()
                .limit(MOST_ROWS)
                .forEach(item -> table.row(cells.apply(item).toArray()));
        text.append(table);
        if (items.size() > MOST_ROWS) line("... and " + Units.exact(items.size() - MOST_ROWS) + " more");
    }

    static String quantity(double value, String unit) {
        return switch (unit) {
            case "nanoseconds" -> Units.duration(value);
            case "bytes" -> Units.bytes(value);
            default -> Units.count(value);
        };
    }

    static String rank(int rank) {
        return rank < 0 ? "-" : Integer.toString(rank);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
