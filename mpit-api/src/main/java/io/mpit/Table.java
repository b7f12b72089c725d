package io.mpit;

import java.util.List;

/** A bounded list of rows that its owner rewrites as a whole, such as what each thread is waiting for. */
public record Table(
        int index,
        String name,
        String description,
        String category,
        Binding binding,
        List<Field> columns,
        int maxRows) {
    public Table {
        columns = List.copyOf(columns);
    }

    public int column(String columnName) {
        return Field.indexOf(columns, columnName, name);
    }
}
