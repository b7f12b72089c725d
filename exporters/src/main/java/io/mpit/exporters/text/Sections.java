package io.mpit.exporters.text;

import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.List;
import java.util.function.Function;

/** A text report as it grows. Whatever a line holds, it stays one line and cannot steer the terminal. */
final class Sections {
    private static final int WIDTH = 80;

    private final StringBuilder text = new StringBuilder();
    private final int mostRows;

    Sections(int mostRows) {
        this.mostRows = mostRows;
    }

    boolean hasRoomFor(int rows) {
        return rows <= mostRows;
    }

    /** Adds sentences after a label, broken between words, with later lines starting under the first word. */
    void paragraph(String label, String sentences) {
        StringBuilder line = new StringBuilder(label);
        for (String word : Words.printable(sentences).split(" ", -1)) {
            if (line.length() > label.length() && line.length() + word.length() > WIDTH) {
                line(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(label.length()));
            }
            line.append(word).append(' ');
        }
        line(line.toString().stripTrailing());
    }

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
                .limit(mostRows)
                .forEach(item -> table.row(cells.apply(item).toArray()));
        text.append(table);
        if (items.size() > mostRows) line("... and " + Units.exact(items.size() - mostRows) + " more; see --all");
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
