package io.mpit.provider;

import io.mpit.Table;
import java.lang.invoke.VarHandle;

/**
 * Rewrites a table under a sequence lock, for one thread at a time and without allocating: {@link #begin}, then for
 * each row {@code row().put(a).put(b)}, then {@link #end}.
 */
public final class TableWriter extends PageCell {
    // The words are: sequence (odd while writing), rows, rows omitted, then the cells row by row.
    static final int HEADER = 3;

    private final int columns;
    private final int maxRows;
    private long sequence;
    private int rows;
    private long omitted;
    private int next;
    private int rowEnd;

    TableWriter(int word, Table table) {
        super(word);
        this.columns = table.columns().size();
        this.maxRows = table.maxRows();
    }

    /** Empties the table and hides it from readers. */
    public void begin() {
        sequence |= 1;
        MEMORY.set(word, sequence);
        VarHandle.storeStoreFence();
        rows = 0;
        omitted = 0;
        next = 0;
        rowEnd = 0;
    }

    public boolean isFull() {
        return rows == maxRows;
    }

    /** Starts a row. One that does not fit is counted as omitted, and its cells are ignored. */
    public TableWriter row() {
        finishRow();
        if (isFull()) {
            omitted++;
        } else {
            next = HEADER + columns * rows++;
            rowEnd = next + columns;
        }
        return this;
    }

    /** Writes the next cell of the row. */
    public TableWriter put(long value) {
        if (next < rowEnd) {
            MEMORY.set(element(next++), value);
        }
        return this;
    }

    /** Counts rows that the owner has and does not write. */
    public void omit(long count) {
        omitted += count;
    }

    /** Shows the new rows to readers. */
    public void end() {
        finishRow();
        MEMORY.set(element(1), rows);
        MEMORY.set(element(2), omitted);
        VarHandle.releaseFence();
        sequence = (sequence | 1) + 1;
        MEMORY.set(word, sequence);
    }

    private void finishRow() {
        while (next < rowEnd) {
            put(0);
        }
    }
}
