package io.mpit.job;

import io.mpit.job.pmi.PmiException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * Carries any bytes in PMI-1's short values of plain text. A value is cut into parts, each under a key of its own;
 * every part but the last ends with {@code +}, and the last with a full stop, so that none is empty.
 */
final class PmiValues {
    /** Slurm announces 1,024 characters, and breaks on lines of that length. */
    private static final int PART_LENGTH = 768;

    private PmiValues() {}

    static String key(int rank, String key, int part) {
        return "mpit-" + rank + "-" + key + "-" + part;
    }

    static List<String> split(byte[] value) {
        String text = Base64.getUrlEncoder().withoutPadding().encodeToString(value);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (; text.length() - start > PART_LENGTH; start += PART_LENGTH) {
            parts.add(text.substring(start, start + PART_LENGTH) + "+");
        }
        parts.add(text.substring(start) + ".");
        return parts;
    }

    static boolean continues(String part) {
        return part.endsWith("+");
    }

    static byte[] join(List<String> parts) throws PmiException {
        if (!parts.getLast().endsWith(".")) throw new PmiException("it has cut a value short");
        StringBuilder text = new StringBuilder();
        for (String part : parts) text.append(part, 0, part.length() - 1);
        try {
            return Base64.getUrlDecoder().decode(text.toString());
        } catch (IllegalArgumentException e) {
            throw new PmiException("it has changed a value");
        }
    }
}
