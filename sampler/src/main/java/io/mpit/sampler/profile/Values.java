package io.mpit.sampler.profile;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** An immutable list of numbers, without boxing. */
public final class Values {
    private final double[] values;

    private Values(double[] values) {
        this.values = values;
    }

    /** Returns a copy of the given numbers. */
    public static Values of(double... values) {
        return new Values(values.clone());
    }

    /** Returns how many numbers there are. */
    public int size() {
        return values.length;
    }

    /** Returns the number at an index. */
    public double get(int index) {
        return values[index];
    }

    /** Returns the numbers in order. */
    public DoubleStream stream() {
        return Arrays.stream(values);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Values that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
