package io.mpit;

import java.util.List;

/** A kind of event. If it is bound to a kind of object, the field of that kind's name holds the object's id. */
public record EventType(
        int index,
        String name,
        String description,
        String category,
        Verbosity verbosity,
        Binding binding,
        List<Field> fields) {
    public static final int MAX_FIELDS = 7;

    public EventType {
        fields = List.copyOf(fields);
    }

    /** The index of a field, for {@link Event#get(int)}. */
    public int field(String fieldName) {
        return Field.indexOf(fields, fieldName, name);
    }

    /** Where {@link Event#copyTo(ByteBuffer)} puts a field, in bytes. */
    public int displacement(int field) {
        return Long.BYTES * field;
    }
}
