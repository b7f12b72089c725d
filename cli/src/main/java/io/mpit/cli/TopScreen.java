package io.mpit.cli;

import io.mpit.analysis.live.JobActivity;
import io.mpit.analysis.live.RankActivity;
import java.io.Console;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;

/** The terminal, while {@code mpit top} has it: drawing, keys, and leaving it as it was found. */
final class TopScreen implements AutoCloseable {
    /** How soon a change of the window's size shows. */
    private static final long REDRAW_MILLIS = 200;

    private static final int CONTROL_C = 3;
    private static final int ESCAPE = 27;

    private enum Order {
        RANK(Comparator.comparingInt(RankActivity::rank)),
        BUSIEST(Comparator.comparingDouble(RankActivity::waitShare)),
        TRAFFIC(Comparator.comparingDouble(rank -> -rank.sent().bytesPerSecond())),
        BACKLOG(Comparator.comparingLong(rank -> -rank.unexpected()));

        @SuppressWarnings("ImmutableEnumChecker") // These comparators have no state.
        final Comparator<RankActivity> comparator;

        Order(Comparator<RankActivity> comparator) {
            this.comparator = comparator;
        }

        Order next() {
            List<Order> all = List.of(values());
            return all.get((all.indexOf(this) + 1) % all.size());
        }
    }

    private final Duration interval;
    private final Terminal terminal;
    private final Attributes found;
    private final Display display;
    private final Thread restoreAtExit = new Thread(this::restore);
    private Order order = Order.RANK;
    private int firstRow;
    private int pageRows = 1;

    TopScreen(Duration interval) throws IOException {
        this.interval = interval;
        terminal = TerminalBuilder.builder()
                .system(true)
                .provider(TerminalBuilder.PROP_PROVIDER_FFM)
                .graphemeCluster(false)
                .build();
        found = terminal.enterRawMode();
        // Ctrl-C is read as a key, and Ctrl-Z must not leave the shell with this screen.
        Attributes keysOnly = terminal.getAttributes();
        keysOnly.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(keysOnly);
        display = new Display(terminal, true);
        Runtime.getRuntime().addShutdownHook(restoreAtExit);
        terminal.puts(Capability.enter_ca_mode);
        terminal.puts(Capability.cursor_invisible);
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    static boolean isPossible() {
        Console console = System.console();
        return console != null
                && console.isTerminal()
                && !System.getenv().getOrDefault("TERM", "dumb").equals("dumb");
    }

    /** Shows a sample for one interval, obeying keys. Returns false if the user has quit. */
    boolean show(JobActivity activity, List<RankActivity> ranks) throws IOException {
        long end = System.nanoTime() + interval.toNanos();
        for (long left; (left = TimeUnit.NANOSECONDS.toMillis(end - System.nanoTime())) > 0; ) {
            draw(activity, ranks);
            if (!obey(terminal.reader().read(Math.min(left, REDRAW_MILLIS)))) return false;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        Runtime.getRuntime().removeShutdownHook(restoreAtExit);
        restore();
        terminal.close();
    }

    private void restore() {
        terminal.puts(Capability.cursor_normal);
        terminal.puts(Capability.exit_ca_mode);
        terminal.flush();
        terminal.setAttributes(found);
    }

    private void draw(JobActivity activity, List<RankActivity> ranks) {
        Size size = terminal.getSize();
        int width = size.getColumns() > 0 ? size.getColumns() : 80;
        int height = size.getRows() > 0 ? size.getRows() : 24;
        if (display.getColumns() != width || display.getRows() != height) {
            display.resize(Size.of(width, height));
            display.clear();
        }
        // The last cell of the last line would scroll the screen.
        TopFrame frame = new TopFrame(activity, width - 1);
        List<AttributedString> lines = new ArrayList<>(frame.head());
        String scroll = ranks.size() > pageRows ? "\u2191\u2193 scroll   " : "";
        List<AttributedString> foot = frame.foot(scroll + "s sort: " + VariableJson.word(order) + "   q quit");
        pageRows = Math.max(1, height - lines.size() - foot.size());
        firstRow = Math.clamp(firstRow, 0, Math.max(0, ranks.size() - pageRows));
        ranks.stream()
                .sorted(order.comparator)
                .skip(firstRow)
                .limit(pageRows)
                .forEach(rank -> lines.add(frame.row(rank)));
        lines.addAll(foot);
        display.update(lines.subList(0, Math.min(height, lines.size())), 0);
    }

    private boolean obey(int key) throws IOException {
        switch (key) {
            case 'q', 'Q', CONTROL_C, NonBlockingReader.EOF -> {
                return false;
            }
            case 's' -> order = order.next();
            case 'k' -> firstRow--;
            case 'j' -> firstRow++;
            case 'b' -> firstRow -= pageRows;
            case ' ' -> firstRow += pageRows;
            case ESCAPE -> obey(plainKey());
            default -> {}
        }
        return true;
    }

    /** The key that does the same as the arrow or page key whose escape has been read. */
    private int plainKey() throws IOException {
        terminal.reader().read(REDRAW_MILLIS);
        return switch (terminal.reader().read(REDRAW_MILLIS)) {
            case 'A' -> 'k';
            case 'B' -> 'j';
            case '5' -> 'b';
            case '6' -> ' ';
            default -> NonBlockingReader.READ_EXPIRED;
        };
    }
}
