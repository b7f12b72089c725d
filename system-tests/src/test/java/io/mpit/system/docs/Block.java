package io.mpit.system.docs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fenced block of a page.
 *
 * @param notes from the comments just above it, such as {@code <!-- status: 3 -->}
 */
record Block(int line, String language, String text, Map<String, String> notes) {
    private static final Pattern NOTE =
            Pattern.compile("<!--\\s*(given|with a job|before|status|not run):?\\s*(.*?)\\s*-->");
    private static final String FENCE = "```";

    static List<Block> allIn(List<String> lines) {
        List<Block> blocks = new ArrayList<>();
        Map<String, String> notes = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            Matcher note = NOTE.matcher(line);
            if (note.matches()) {
                notes.merge(note.group(1), note.group(2), (earlier, later) -> earlier + "\n" + later);
            } else if (line.startsWith(FENCE)) {
                int first = ++i;
                while (!lines.get(i).strip().equals(FENCE)) i++;
                String text = String.join("\n", lines.subList(first, i)).stripIndent() + "\n";
                blocks.add(new Block(first, line.substring(FENCE.length()), text, Map.copyOf(notes)));
                notes.clear();
            }
        }
        return blocks;
    }

    boolean runsAs(String wanted) {
        return language.equals(wanted) && !notes.containsKey("not run");
    }

    String note(String name) {
        return notes.getOrDefault(name, "");
    }
}
