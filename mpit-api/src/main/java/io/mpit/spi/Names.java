package io.mpit.spi;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks names, and words the errors about them. */
public final class Names {
    /** The longest name of a declaration. */
    public static final int LONGEST = 128;

    /** The longest name or label of an object or a region; the rest is cut off. */
    public static final int LONGEST_LABEL = 1024;

    private Names() {}

    /** Returns a name that every output format can carry as it is, or refuses it. */
    public static String checked(String name) {
        boolean legal = !name.isEmpty() && name.length() <= LONGEST;
        for (int i = 0; legal && i < name.length(); i++) {
            char c = name.charAt(i);
            legal = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (i > 0 && (c == '_' || (c >= '0' && c <= '9')));
        }
        if (!legal) {
            throw new MpitException(
                    ErrorCode.INVALID_NAME,
                    quote(name) + " is not a name: use a letter, then letters, digits and _, at most " + LONGEST);
        }
        return name;
    }

    public static String clip(String label) {
        if (label.length() <= LONGEST_LABEL) {
            return label;
        }
        return label.substring(0, LONGEST_LABEL - (Character.isLowSurrogate(label.charAt(LONGEST_LABEL)) ? 1 : 0));
    }

    /** A user's text, shortened and on one line, for a message. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < Math.min(text.length(), 80); i++) {
            quoted.append(Character.isISOControl(text.charAt(i)) ? '?' : text.charAt(i));
        }
        return quoted.append(text.length() > 80 ? "...'" : "'").toString();
    }

    public static MpitException unknown(String what, String name, Collection<String> known) {
        String nearest = nearest(name, known);
        return new MpitException(
                ErrorCode.INVALID_NAME,
                "no " + what + " is named " + quote(name) + (nearest == null ? "" : "; did you mean " + nearest + "?"));
    }

    /** The known name that needs the fewest edits, preferring those that contain the given one. */
    public static @Nullable String nearest(String name, Collection<String> known) {
        String typed = name.substring(0, Math.min(name.length(), LONGEST)).toLowerCase(Locale.ROOT);
        String best = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : known) {
            String plain = candidate.toLowerCase(Locale.ROOT);
            int cost = distance(typed, plain) * (plain.contains(typed) ? 1 : 4);
            if (cost < least) {
                least = cost;
                best = candidate;
            }
        }
        return best;
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
