package io.mpit;

import java.util.Objects;

/** An immutable, consistent copy of a table. */
public final class Rows {
    private final Table table;
    private final long[] cells;
    private final long omitted;
    private final long version;

    /** The cells are given row by row. */
    public Rows(Table table, long[] cells, long omitted, long version) {
        this.table = table;
        this.cells = cells.clone();
        this.omitted = omitted;
        this.version = version;
    }

    public Table table() {
        return table;
    }

    public int size() {
        return cells.length / table.columns().size();
    }

    /** How many more rows the owner had than the table holds. */
    public long omitted() {
        return omitted;
    }

    /** How often the table had been written. Two copies of one table with the same version are the same. */
    public long version() {
        return version;
    }

    public long get(int row, int column) {
        int width = table.columns().size();
        return cells[Objects.checkIndex(row, size()) * width + Objects.checkIndex(column, width)];
    }

    public long get(int row, String column) {
        return get(row, table.column(column));
    }

    /** A cell as text: its name, if the column has an enumeration. */
    public String text(int row, String column) {
        int index = table.column(column);
        return table.columns().get(index).format(get(row, index));
    }
}
