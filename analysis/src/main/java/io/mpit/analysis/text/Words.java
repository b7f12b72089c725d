package io.mpit.analysis.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;

/** Phrases that findings and commands share. */
public final class Words {
    private Words() {}

    /**
     * A user's text made safe for one line of a terminal: line breaks, escape sequences and marks that reorder text are
     * shown as backslash escapes.
     */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(steersTerminal(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
            }
        }
        return shown.toString();
    }

    /** For example {@code 1 message} or {@code 1,200 messages}; the noun must take a plain "s". */
    public static String plural(long count, String noun) {
        return Units.exact(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** For example {@code rank 3} or {@code ranks 0-3, 7}. */
    public static String ranks(Collection<Integer> ranks) {
        return (new TreeSet<>(ranks).size() == 1 ? "rank " : "ranks ") + ranges(ranks);
    }

    /** The numbers in order, with runs of three or more joined: {@code 0-3, 7, 8}. */
    public static String ranges(Collection<Integer> numbers) {
        List<Integer> sorted = List.copyOf(new TreeSet<>(numbers));
        List<String> parts = new ArrayList<>();
        int first = 0;
        while (first < sorted.size()) {
            int last = first;
            while (last + 1 < sorted.size() && sorted.get(last + 1) == sorted.get(last) + 1) last++;
            boolean run = last - first >= 2;
            parts.add(run ? sorted.get(first) + "-" + sorted.get(last) : String.valueOf(sorted.get(first)));
            first = run ? last + 1 : first + 1;
        }
        return String.join(", ", parts);
    }

    private static boolean steersTerminal(char c) {
        boolean lineBreakOrOverride = c >= 0x2028 && c <= 0x202e;
        boolean isolate = c >= 0x2066 && c <= 0x2069;
        return Character.isISOControl(c) || lineBreakOrOverride || isolate;
    }
}
