package io.mpit.analysis.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.sampler.trace.RecordType;
import io.mpit.sampler.trace.TraceFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    @TempDir
    Path directory;

    private final List<String> heard = new ArrayList<>();
    private final Set<TraceThread> threads = new HashSet<>();

    private Trace.Summary read() throws IOException {
        TraceListener listener = new TraceListener() {
            @Override
            public void entered(TraceThread thread, long nanos, Scope scope) {
                threads.add(thread);
                heard.add(nanos + " +" + scope.name());
            }

            @Override
            public void left(TraceThread thread, long nanos, Scope scope) {
                heard.add(nanos + " -" + scope.name());
            }

            @Override
            public void otherEvent(TraceThread thread, long nanos, String type, Map<String, Object> fields) {
                heard.add(nanos + " " + type + fields);
            }
        };
        return Trace.open(directory).read(listener, _ -> {});
    }

    @Test
    void scopesStayNestedAcrossAPauseAndAKill() throws IOException {
        RankScript rank = new RankScript(directory, 0, 1);
        rank.event(EventKind.REGION_ENTERED, 1, "all");
        rank.enter(2, "recv");
        rank.event(EventKind.PAUSED, 3);
        rank.event(EventKind.REGION_ENTERED, 4, "warm-up");
        rank.event(EventKind.REGION_LEFT, 5, "warm-up");
        rank.event(EventKind.REGION_ENTERED, 6, "solve");
        rank.event(EventKind.RESUMED, 7);
        rank.leave(8, "recv");
        rank.event(EventKind.REGION_LEFT, 9, "solve");
        rank.enter(10, "send");
        rank.kill();

        read();

        assertThat(String.join(", ", heard))
                .isEqualTo("1 +all, 2 +recv, 3 -recv, 3 -all, 7 +all, 7 +solve, 9 -solve, 10 +send, 10 -send, 10 -all");
    }

    @Test
    void saysWhatIsMissing() throws IOException {
        RankScript zero = new RankScript(directory, 0, 4);
        zero.event(EventKind.DROPPED, 1, 1200);
        zero.event(EventKind.DROPPED, 2, 34);
        zero.end(3);
        new RankScript(directory, 1, 4).kill();
        Files.createFile(directory.resolve("rank-2.trace"));

        TraceGaps gaps = read().gaps();

        assertThat(gaps).isEqualTo(new TraceGaps(1234, List.of(1), List.of(), List.of(2, 3)));
        assertThat(String.join("\n", gaps.warnings()))
                .contains("dropped 1,234 events", "truncated on rank 1", "no file for ranks 2, 3");
    }

    @Test
    void passesOnOtherProvidersEvents() throws IOException {
        RankScript rank = new RankScript(directory, 0, 1);
        List<RecordType.Field> fields = List.of(
                new RecordType.Field("pool", RecordType.Kind.TEXT),
                new RecordType.Field("load", RecordType.Kind.INTEGER));
        rank.event(new RecordType("pool_grew", fields), 5, "io", 3);
        rank.end(6);

        read();

        assertThat(heard).containsExactly("5 pool_grew{pool=io, load=3}");
    }

    @Test
    void aThreadForEachTaskDoesNotMakeARowForEach() throws IOException {
        RankScript rank = new RankScript(directory, 0, 1);
        for (int task = 0; task < 10_000; task++) {
            rank.thread(task + 2);
            rank.enter(task, "send");
            rank.leave(task, "send");
        }
        rank.end(10_000);

        read();

        assertThat(heard).hasSize(20_000);
        assertThat(threads).hasSize(256);
    }

    @Test
    void refusesWhatIsNotOneJobsTrace() throws IOException {
        assertThat(Trace.isIn(directory)).isFalse();
        assertThatThrownBy(this::read).hasMessage(directory + " holds no trace; record one with --trace");

        RankScript rank = new RankScript(directory, 0, 2);
        rank.send(1, 2, 5, 0, false);
        rank.end(3);
        assertThatThrownBy(this::read)
                .isInstanceOf(TraceFormatException.class)
                .hasMessageContaining("peer is out of range");

        Path copy = Files.copy(directory.resolve("rank-0.trace"), directory.resolve("rank-0 (1).trace"));
        assertThatThrownBy(this::read).hasMessageEndingWith("rank-0.trace holds rank 0, and so does " + copy);
        Files.delete(copy);

        new RankScript(directory, 2, 3).end(1);
        assertThatThrownBy(this::read).hasMessageContaining("rank-2.trace is not from the same run as");
    }
}
