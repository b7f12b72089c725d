package io.mpit.analysis.text;

import java.util.ArrayList;
import java.util.List;

/**
 * Aligned columns of text. Every cell passes through {@link Words#printable}, so a row is always one line.
 *
 * <pre>{@code
 * out.print(new TextTable().right("RANK").left("STATE").row(0, "waiting").row(1, "computing"));
 * }</pre>
 */
public final class TextTable {
    private static final String GAP = "  ";

    private final List<Column> columns = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();

    private record Column(String heading, boolean alignRight) {}

    /** Adds columns for words. */
    public TextTable left(String... headings) {
        return addColumns(headings, false);
    }

    /** Adds columns for numbers. */
    public TextTable right(String... headings) {
        return addColumns(headings, true);
    }

    /** Adds a row, with one cell for each column. */
    public TextTable row(Object... cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException(cells.length + " cells for " + columns.size() + " columns");
        }
        List<String> row = new ArrayList<>(cells.length);
        for (Object cell : cells) row.add(Words.printable(cell.toString()));
        rows.add(row);
        return this;
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** The headings, then one line for each row. */
    public List<String> lines() {
        List<List<String>> all = new ArrayList<>(rows.size() + 1);
        all.add(columns.stream().map(Column::heading).toList());
        all.addAll(rows);
        int[] widths = new int[columns.size()];
        for (List<String> row : all) {
            for (int i = 0; i < widths.length; i++) widths[i] = Math.max(widths[i], width(row.get(i)));
        }
        return all.stream().map(row -> line(row, widths)).toList();
    }

    /** All {@link #lines}, each ended by a newline. */
    @Override
    public String toString() {
        return String.join("\n", lines()) + "\n";
    }

    private TextTable addColumns(String[] headings, boolean alignRight) {
        for (String heading : headings) columns.add(new Column(Words.printable(heading), alignRight));
        return this;
    }

    private String line(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = row.get(i);
            int padding = widths[i] - width(cell);
            if (columns.get(i).alignRight()) {
                line.repeat(' ', padding).append(cell);
            } else {
                line.append(cell).repeat(' ', padding);
            }
            line.append(GAP);
        }
        return line.toString().stripTrailing();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
