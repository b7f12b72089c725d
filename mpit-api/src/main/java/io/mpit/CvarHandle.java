package io.mpit;

import java.math.BigDecimal;
import java.time.Duration;

/**
 * Reads and writes a setting. A write is applied whole, or refused with {@code CVAR_SET_NEVER}, {@code CVAR_SET_NOT_NOW}
 * or {@code INVALID}. The forms with a timeout wait that long for the condition behind {@code CVAR_SET_NOT_NOW}.
 */
public interface CvarHandle extends AutoCloseable {
    Cvar cvar();

    /** The number of elements: 1, or for a string its greatest length plus one. */
    default int count() {
        return cvar().type() == Cvar.Type.STRING ? cvar().maximum().intValue() + 1 : 1;
    }

    /** A number; 0 or 1 for a boolean; the item's value for an enumeration. */
    long readLong();

    double readDouble();

    default boolean readBoolean() {
        return readLong() != 0;
    }

    /** Any value as text, in a form that {@link #write(String)} takes back. */
    String readString();

    /** Writes any type of value, as people type it. */
    void write(String value, Duration timeout);

    default void write(String value) {
        write(value, Duration.ZERO);
    }

    default void write(long value) {
        write(value, Duration.ZERO);
    }

    default void write(long value, Duration timeout) {
        write(Long.toString(value), timeout);
    }

    default void write(double value) {
        write(value, Duration.ZERO);
    }

    default void write(double value, Duration timeout) {
        write(Double.isFinite(value) ? BigDecimal.valueOf(value).toPlainString() : Double.toString(value), timeout);
    }

    default void write(boolean value) {
        write(value, Duration.ZERO);
    }

    default void write(boolean value, Duration timeout) {
        write(Boolean.toString(value), timeout);
    }

    @Override
    void close();
}
