package io.mpit.exporters.text;

import java.util.regex.Pattern;

/** Dresses a text report for a terminal that has colours. The words stay the same. */
public final class Colours {
    private static final String BOLD = "\033[1m";
    private static final String BLUE = "\033[34m";
    private static final String CYAN = "\033[36m";
    private static final String YELLOW = "\033[33m";
    private static final String GREEN = "\033[1;32m";
    private static final String PLAIN = "\033[0m";
    private static final String BLOCK = "\u2586";

    private static final Pattern HEADING = Pattern.compile("(?m)^(.+)\n-+$");
    private static final Pattern ADVICE = Pattern.compile("(?m)^   Try:");
    private static final Pattern BAR =
            Pattern.compile("(?m)(?<=%  )(?=[#+.]{" + RankTables.BAR_WIDTH + "}$)(#*)(\\+*)(\\.*)$");

    private Colours() {}

    /** Returns what {@link TextReport} wrote, with bold headings and coloured bars. */
    public static String add(String report) {
        String text = HEADING.matcher(report).replaceAll(BOLD + "$1" + PLAIN);
        text = ADVICE.matcher(text).replaceAll(GREEN + "$0" + PLAIN);
        text = text.replace(
                RankTables.LEGEND,
                PLAIN + blocks(BLUE, 1) + " computing, " + blocks(CYAN, 1) + " working, " + blocks(YELLOW, 1)
                        + " waiting");
        return BAR.matcher(text)
                .replaceAll(bar -> blocks(BLUE, bar.group(1).length())
                        + blocks(CYAN, bar.group(2).length())
                        + blocks(YELLOW, bar.group(3).length()));
    }

    private static String blocks(String colour, int count) {
        return colour + BLOCK.repeat(count) + PLAIN;
    }
}
