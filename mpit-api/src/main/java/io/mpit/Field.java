package io.mpit;

import io.mpit.spi.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A 64-bit field of an event, or a column of a table. */
public record Field(String name, Unit unit, @Nullable Enumeration enumeration) {
    public static Field of(String name) {
        return new Field(name, Unit.NONE, null);
    }

    public static Field of(String name, Unit unit) {
        return new Field(name, unit, null);
    }

    public static Field of(String name, Enumeration enumeration) {
        return new Field(name, Unit.NONE, enumeration);
    }

    public ValueType datatype() {
        return ValueType.INT64_T;
    }

    /** A value as text: its name if it has one. */
    public String format(long value) {
        return enumeration == null ? Long.toString(value) : enumeration.nameOf(value);
    }

    static int indexOf(List<Field> fields, String name, String owner) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name.equals(name)) {
                return i;
            }
        }
        throw Names.unknown(
                "field of " + owner, name, fields.stream().map(Field::name).toList());
    }
}
