package io.mpit.cli;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;

import io.mpit.analysis.hang.Wait;
import io.mpit.analysis.live.JobActivity;
import io.mpit.analysis.live.RankActivity;
import io.mpit.analysis.text.Words;
import io.mpit.cli.TopTable.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Draws one screen of {@code mpit top}, fitted to a width. */
final class TopFrame {
    private static final int GAP = 2;
    private static final int NARROWEST_BAR = 12;
    private static final int WIDEST_BAR = 40;
    private static final int MOST_REMARKS = 4;
    private static final AttributedStyle RUNNING = DEFAULT.foreground(AttributedStyle.GREEN);
    private static final AttributedStyle TROUBLE = BOLD.foreground(AttributedStyle.RED);
    private static final AttributedStyle QUIET = DEFAULT.faint();

    // Waiting has a texture of its own, so that the bars can be read without colour.
    private static final String RUNNING_CELL = "\u25a0";
    private static final String WAITING_CELL = "\u25a1";

    private final JobActivity activity;
    private final int width;
    private final List<Column> columns = new ArrayList<>(TopTable.COLUMNS);
    private final int barWidth;

    TopFrame(JobActivity activity, int width) {
        this.activity = activity;
        this.width = width;
        while (columns.size() > 1 && spare() < NARROWEST_BAR) {
            columns.remove(columns.stream()
                    .min(Comparator.comparingInt(Column::importance))
                    .orElseThrow());
        }
        barWidth = Math.clamp(spare(), 0, WIDEST_BAR);
    }

    /** The lines above the ranks. */
    List<AttributedString> head() {
        AttributedStringBuilder title = new AttributedStringBuilder()
                .append(Words.printable(activity.job().name()), BOLD)
                .append("  " + TopTable.totals(activity));
        AttributedStringBuilder headings = new AttributedStringBuilder().style(DEFAULT.inverse());
        for (Column column : columns) {
            if (column.equals(TopTable.WAIT)) headings.append(padded("TIME", barWidth, false));
            headings.append(padded(column.heading(), column.width(), column.isNumber()));
        }
        headings.append(" ".repeat(Math.max(0, width - headings.length())));
        return List.of(fitted(title), AttributedString.EMPTY, fitted(headings));
    }

    AttributedString row(RankActivity rank) {
        AttributedStringBuilder row = new AttributedStringBuilder();
        for (Column column : columns) {
            if (column.equals(TopTable.WAIT)) bar(rank, row);
            String text = column.text(rank);
            AttributedStyle style =
                    column.equals(TopTable.STATE) ? styleOf(rank) : isNothing(column, text) ? QUIET : DEFAULT;
            row.append(padded(text, column.width(), column.isNumber()), style);
        }
        return fitted(row);
    }

    /** The lines below the ranks. */
    List<AttributedString> foot(String keys) {
        List<AttributedString> lines = new ArrayList<>(List.of(AttributedString.EMPTY));
        AttributedStyle tone = activity.diagnosis().deadlocked() ? TROUBLE : BOLD;
        activity.remarks().stream()
                .limit(MOST_REMARKS)
                .forEach(remark ->
                        lines.add(fitted(new AttributedStringBuilder().append(Words.printable(remark), tone))));
        AttributedStringBuilder legend = new AttributedStringBuilder();
        legend.append(RUNNING_CELL, RUNNING).append(" running   waiting for:", QUIET);
        for (Wait.Cause cause : Wait.Cause.values()) {
            legend.append(" " + WAITING_CELL, styleOf(cause)).append(" " + VariableJson.word(cause), QUIET);
        }
        if (legend.length() + keys.length() + GAP <= width) {
            lines.add(fitted(legend.append(" ".repeat(width - legend.length() - keys.length()))
                    .append(keys, QUIET)));
        } else {
            lines.add(fitted(legend));
            lines.add(fitted(new AttributedStringBuilder().append(keys, QUIET)));
        }
        return lines;
    }

    private int spare() {
        return width - columns.stream().mapToInt(column -> column.width() + GAP).sum();
    }

    private void bar(RankActivity rank, AttributedStringBuilder row) {
        int start = row.length();
        double filled = 1 - rank.waitShare();
        if (isActive(rank)) {
            row.append(RUNNING_CELL.repeat((int) Math.round(filled * barWidth)), RUNNING);
            for (Wait.Cause cause : Wait.Cause.values()) {
                filled = Math.min(1, filled + rank.waitShares().getOrDefault(cause, 0.0));
                int cells = (int) Math.round(filled * barWidth) - (row.length() - start);
                row.append(WAITING_CELL.repeat(cells), styleOf(cause));
            }
        }
        row.append(" ".repeat(start + barWidth + GAP - row.length()));
    }

    private static boolean isActive(RankActivity rank) {
        return !List.of("stopped", "dead", "finalized").contains(rank.state());
    }

    private static boolean isNothing(Column column, String cell) {
        boolean namesRank = column.equals(TopTable.RANK) || column.equals(TopTable.AWAITED);
        return cell.equals("-") || (!namesRank && List.of("0", "0%", "0 B").contains(cell));
    }

    private static AttributedStyle styleOf(RankActivity rank) {
        return switch (rank.state()) {
            case "computing", "working" -> RUNNING;
            case "waiting" -> DEFAULT.foreground(AttributedStyle.YELLOW);
            case "stopped", "dead" -> TROUBLE;
            default -> QUIET;
        };
    }

    private static AttributedStyle styleOf(Wait.Cause cause) {
        return DEFAULT.foreground(
                switch (cause) {
                    case MESSAGE -> AttributedStyle.YELLOW;
                    case RECEIVER -> AttributedStyle.MAGENTA;
                    case SPACE -> AttributedStyle.RED;
                    case COLLECTIVE -> AttributedStyle.BLUE;
                });
    }

    private static String padded(String text, int columnWidth, boolean right) {
        // A number may spill into the gap, but is never cut.
        String cell = right || text.length() <= columnWidth ? text : text.substring(0, columnWidth);
        String padding = " ".repeat(Math.max(0, columnWidth - cell.length()));
        return (right ? padding + cell : cell + padding) + " ".repeat(GAP);
    }

    private AttributedString fitted(AttributedStringBuilder line) {
        return line.toAttributedString().columnSubSequence(0, width);
    }
}
