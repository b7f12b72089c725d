package io.mpit;

import io.mpit.spi.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.StringJoiner;

/** Reads the values of settings as people type them. */
final class CvarText {
    private static final int LONGEST_NUMBER = 64;

    private CvarText() {}

    static String canonical(Cvar cvar, String text) {
        if (cvar.type() == Cvar.Type.STRING) {
            return string(cvar, text);
        }
        String word = tidy(text);
        if (cvar.type() == Cvar.Type.DOUBLE) {
            return real(cvar, word, text);
        }
        Enumeration items = cvar.enumeration();
        return items == null ? whole(cvar, word, text) : item(cvar, items, word, text);
    }

    /** Undoes what editors and shells do to a value: spaces of any kind, a byte order mark, wide digits, quotes. */
    private static String tidy(String text) {
        String word = isAscii(text)
                ? text.strip()
                : Normalizer.normalize(text, Normalizer.Form.NFKC)
                        .replace('\ufeff', ' ')
                        .replace('\u2212', '-')
                        .strip();
        int last = word.length() - 1;
        if (last > 0 && (word.charAt(0) == '"' || word.charAt(0) == '\'') && word.charAt(last) == word.charAt(0)) {
            word = word.substring(1, last).strip();
        }
        return word.toLowerCase(Locale.ROOT);
    }

    /** Spares the usual value the time that the Unicode tables take to load. */
    private static boolean isAscii(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length == text.length();
    }

    private static String string(Cvar cvar, String text) {
        if (text.getBytes(StandardCharsets.UTF_8).length > cvar.maximum().longValue()) {
            throw refuse(cvar, text, "text of at most " + cvar.maximum() + " bytes");
        }
        return text;
    }

    private static String item(Cvar cvar, Enumeration items, String word, String text) {
        String wanted = word.replace('-', '_');
        if (cvar.type() == Cvar.Type.BOOLEAN) {
            wanted = switch (word) {
                case "on", "yes" -> "true";
                case "off", "no" -> "false";
                default -> word;
            };
        }
        StringJoiner names = new StringJoiner(", ");
        for (Enumeration.Item item : items.items()) {
            if (item.name().equalsIgnoreCase(wanted) || word.equals(Integer.toString(item.value()))) {
                return item.name();
            }
            names.add(item.name());
        }
        throw refuse(cvar, text, "one of " + names);
    }

    private static String real(Cvar cvar, String word, String text) {
        double value;
        try {
            value = word.length() > LONGEST_NUMBER ? Double.NaN : new BigDecimal(word).doubleValue();
        } catch (NumberFormatException e) {
            throw refuse(cvar, text, "a number such as 0.25");
        }
        if (!(value >= cvar.minimum().doubleValue() && value <= cvar.maximum().doubleValue())) {
            throw outOfRange(cvar, text);
        }
        return Double.toString(value);
    }

    private static String whole(Cvar cvar, String word, String text) {
        boolean hex = word.startsWith("0x");
        int end = hex ? word.length() : 0;
        // No suffix begins with an e.
        while (end < word.length() && "0123456789+-._e".indexOf(word.charAt(end)) >= 0) {
            end++;
        }
        long factor = factor(cvar.type(), word.substring(end).strip());
        if (factor == 0 || end > LONGEST_NUMBER) {
            throw refuse(cvar, text, example(cvar.type()));
        }
        long value;
        try {
            String digits = word.substring(0, end).replace("_", "");
            BigDecimal number = hex ? new BigDecimal(new BigInteger(digits.substring(2), 16)) : new BigDecimal(digits);
            BigDecimal exact = number.multiply(BigDecimal.valueOf(factor));
            if (exact.scale() > 0 && exact.stripTrailingZeros().scale() > 0) {
                throw refuse(cvar, text, ("a whole number " + (factor == 1 ? "" : "of " + cvar.unit())).strip());
            }
            value = exact.longValueExact();
        } catch (NumberFormatException e) {
            throw refuse(cvar, text, example(cvar.type()));
        } catch (ArithmeticException e) {
            throw outOfRange(cvar, text);
        }
        if (value < cvar.minimum().longValue() || value > cvar.maximum().longValue()) {
            throw outOfRange(cvar, text);
        }
        return Long.toString(value);
    }

    /** What a suffix multiplies by, or 0 if the type has no such suffix. Sizes are binary, as in the JVM's flags. */
    private static long factor(Cvar.Type type, String suffix) {
        if (suffix.isEmpty()) {
            return 1;
        }
        if (type == Cvar.Type.SIZE) {
            return switch (suffix) {
                case "b", "byte", "bytes" -> 1;
                case "k", "kb", "ki", "kib" -> 1L << 10;
                case "m", "mb", "mi", "mib" -> 1L << 20;
                case "g", "gb", "gi", "gib" -> 1L << 30;
                case "t", "tb", "ti", "tib" -> 1L << 40;
                default -> 0;
            };
        }
        if (type == Cvar.Type.DURATION) {
            return switch (suffix) {
                case "ns" -> 1;
                case "us", "\u03bcs" -> 1_000;
                case "ms" -> 1_000_000;
                case "s", "sec", "second", "seconds" -> 1_000_000_000;
                case "m", "min", "minute", "minutes" -> 60_000_000_000L;
                case "h", "hour", "hours" -> 3_600_000_000_000L;
                default -> 0;
            };
        }
        return 0;
    }

    private static String example(Cvar.Type type) {
        return switch (type) {
            case SIZE -> "a size such as 65536, 64k or 64 KiB";
            case DURATION -> "a duration such as 50us, 20ms or 1.5s";
            default -> "a whole number";
        };
    }

    private static MpitException outOfRange(Cvar cvar, String text) {
        return refuse(cvar, text, ("from " + cvar.minimum() + " to " + cvar.maximum() + " " + cvar.unit()).strip());
    }

    private static MpitException refuse(Cvar cvar, String text, String expected) {
        return new MpitException(
                ErrorCode.INVALID, cvar.name() + " must be " + expected + ", not " + Names.quote(text));
    }
}
