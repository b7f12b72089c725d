package io.mpit;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A performance variable.
 *
 * @param uniqueName the name, with the class appended if an earlier pvar has the same name
 * @param count the number of elements; 0 for an array whose length depends on the object
 */
public record Pvar(
        int index,
        String name,
        String uniqueName,
        String description,
        String category,
        Verbosity verbosity,
        Binding binding,
        PvarClass pvarClass,
        ValueType datatype,
        Unit unit,
        @Nullable Enumeration enumeration,
        Shape shape,
        int count,
        Set<Flag> flags)
        implements Variable {

    /** How the elements of a value are to be read. */
    public enum Shape {
        SCALAR,
        ARRAY,
        HISTOGRAM
    }

    /** Properties that a pvar may have. */
    public enum Flag {
        /** Handles cannot be written or reset. */
        READONLY,
        /** Handles run from allocation, and cannot be started or stopped. */
        CONTINUOUS,
        /** Handles can be read and reset in one step. */
        ATOMIC,
        /** Measured only while a handle is started, or under {@code instrument=full}. */
        COSTLY,
        /** Sampled on each read inside the process, and a few times a second for attached readers. */
        POLLED
    }

    public Pvar {
        flags = Set.copyOf(flags);
    }

    public boolean isReadonly() {
        return flags.contains(Flag.READONLY);
    }

    public boolean isContinuous() {
        return flags.contains(Flag.CONTINUOUS);
    }

    public boolean isAtomic() {
        return flags.contains(Flag.ATOMIC);
    }

    public boolean isCostly() {
        return flags.contains(Flag.COSTLY);
    }

    /** Whether the value only accumulates: a counter, an aggregate, a timer or a histogram. */
    public boolean isSum() {
        return pvarClass.isSum() || shape == Shape.HISTOGRAM;
    }
}
