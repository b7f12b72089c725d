package io.mpit;

/**
 * What a value counts.
 *
 * @param baseName the base unit that Prometheus expects, or empty for a plain count
 * @param baseFactor what to multiply a value by to get base units
 */
public record Unit(String name, String baseName, double baseFactor) {
    public static final Unit NONE = of("");
    public static final Unit MESSAGES = of("messages");
    public static final Unit BYTES = new Unit("bytes", "bytes", 1);
    public static final Unit NANOSECONDS = new Unit("nanoseconds", "seconds", 1e-9);
    public static final Unit MILLISECONDS = new Unit("milliseconds", "seconds", 1e-3);
    public static final Unit RATIO = new Unit("ratio", "ratio", 1);

    /** A plain count of things, named in the plural: "tasks". */
    public static Unit of(String things) {
        return new Unit(things, "", 1);
    }

    @Override
    public String toString() {
        return name;
    }
}
