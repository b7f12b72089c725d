package io.mpit;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A control variable: a setting.
 *
 * @param minimum the least legal value
 * @param maximum the greatest legal value; for a string, its greatest length in UTF-8 bytes
 * @param defaultValue the value when nothing sets it, as {@link CvarHandle#readString} gives it
 */
public record Cvar(
        int index,
        String name,
        String description,
        String category,
        Verbosity verbosity,
        Binding binding,
        Scope scope,
        Type type,
        @Nullable Enumeration enumeration,
        Number minimum,
        Number maximum,
        String defaultValue)
        implements Variable {

    /** How a value is typed and stored. */
    public enum Type {
        INTEGER,
        /** Bytes: {@code 65536}, {@code 64k}, {@code 64 KiB}. */
        SIZE,
        /** Nanoseconds: {@code 50us}, {@code 1.5 s}. */
        DURATION,
        BOOLEAN,
        ENUM,
        DOUBLE,
        STRING
    }

    @Override
    public ValueType datatype() {
        return switch (type) {
            case INTEGER, SIZE, DURATION -> ValueType.INT64_T;
            case BOOLEAN, ENUM -> ValueType.INT;
            case DOUBLE -> ValueType.DOUBLE;
            case STRING -> ValueType.CHAR;
        };
    }

    @Override
    public Unit unit() {
        return type == Type.SIZE ? Unit.BYTES : type == Type.DURATION ? Unit.NANOSECONDS : Unit.NONE;
    }

    /** The environment variable that sets it. */
    public String environmentName() {
        return "MPIT_" + name.toUpperCase(Locale.ROOT);
    }

    /**
     * Turns a value as people type it into its one plain form: {@code 64k} into {@code 65536}, {@code on} into
     * {@code true}. Fails with {@code INVALID} if it is not a legal value.
     */
    public String parse(String text) {
        return CvarText.canonical(this, text);
    }
}
