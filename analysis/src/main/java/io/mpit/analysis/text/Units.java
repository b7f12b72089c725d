package io.mpit.analysis.text;

import java.util.Locale;

/** Quantities rounded to about three digits, in the unit that suits their size. */
public final class Units {
    private static final String[] BYTES = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    private static final String[] COUNTS = {"", "k", "M", "G", "T", "P", "E"};
    private static final String[] TIMES = {" ns", " us", " ms", " s"};

    private Units() {}

    /** For example {@code 512 B}, {@code 64 KiB} or {@code 1.5 MiB}. */
    public static String bytes(double bytes) {
        return scaled(bytes, 1024, BYTES);
    }

    /** The same, of a whole number. */
    public static String bytes(long bytes) {
        return bytes((double) bytes);
    }

    /** For example {@code 999}, {@code 12.3k} or {@code 4M}. */
    public static String count(double count) {
        return scaled(count, 1000, COUNTS);
    }

    /** Every digit, in groups: {@code 1,234,567}. */
    public static String exact(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** For example {@code 850 ns}, {@code 12.5 ms}, {@code 3 min 20 s} or {@code 2 h 5 min}. */
    public static String duration(double nanos) {
        long seconds = Math.round(nanos / 1e9);
        if (seconds < 120) return scaled(nanos, 1000, TIMES);
        if (seconds < 3600) return seconds / 60 + " min " + seconds % 60 + " s";
        if (seconds < 48 * 3600) return seconds / 3600 + " h " + seconds / 60 % 60 + " min";
        return seconds / 86_400 + " d " + seconds / 3600 % 24 + " h";
    }

    /** The same, of a whole number. */
    public static String duration(long nanos) {
        return duration((double) nanos);
    }

    /** A share from 0 to 1, as {@code 42%}. */
    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    private static String scaled(double value, int step, String[] units) {
        int unit = 0;
        double scaled = value;
        while (Math.abs(scaled) >= step - 0.5 && unit < units.length - 1) {
            scaled /= step;
            unit++;
        }
        return threeDigits(scaled) + units[unit];
    }

    private static String threeDigits(double value) {
        double size = Math.abs(value);
        int scale = size < 10 ? 100 : size < 100 ? 10 : 1;
        double rounded = Math.rint(value * scale) / scale;
        return rounded == Math.rint(rounded) ? Long.toString((long) rounded) : Double.toString(rounded);
    }
}
