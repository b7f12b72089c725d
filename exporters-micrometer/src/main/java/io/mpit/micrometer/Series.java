package io.mpit.micrometer;

import io.micrometer.core.instrument.Tags;
import io.mpit.Buckets;
import io.mpit.Unit;
import org.jspecify.annotations.Nullable;

/**
 * One time series, at one moment.
 *
 * @param value in base units; for a histogram, the sum
 * @param buckets a histogram's counts, over values in the family's own unit
 */
public record Series(
        Family family, Tags tags, double value, @Nullable Buckets buckets) {
    /** How a monitoring system is to treat the values. */
    public enum Type {
        COUNTER,
        GAUGE,
        HISTOGRAM
    }

    /**
     * What the series of one variable share.
     *
     * @param name in Micrometer's style, with dots
     */
    public record Family(String name, String description, Type type, Unit unit) {
        /** The unit that registries append to the name; none if the name has it already. */
        @Nullable
        String baseUnit() {
            String base = unit.baseName();
            return base.isEmpty() || (name + ".").contains("." + base + ".") ? null : base;
        }

        String nameWithUnit() {
            String base = baseUnit();
            return base == null ? name : name + "." + base;
        }

        /** A series of this family, from a value in the family's own unit. */
        public Series series(Tags tags, double value) {
            return new Series(this, tags, inBaseUnits(value), null);
        }

        /** Dividing by 1e9 rounds once; multiplying by 1e-9, which no double holds exactly, rounds twice. */
        double inBaseUnits(double value) {
            double factor = unit.baseFactor();
            double inverse = Math.rint(1 / factor);
            return 1 / inverse == factor ? value / inverse : value * factor;
        }
    }
}
