package io.mpit.core;

import static io.mpit.core.Messages.receive;
import static io.mpit.core.Messages.receiveLong;
import static io.mpit.core.Messages.send;
import static io.mpit.core.Messages.sendLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.PvarHandle;
import io.mpit.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What tools see of a thread that waits. */
class WaitingTest {
    private final Observer observer = new Observer();

    @AfterEach
    void close() {
        observer.close();
    }

    @Test
    void aBlockedReceiveShowsItsStateItsEnvelopeAndItsTime() {
        PvarHandle waited = observer.watch("comm_wait_time");
        PvarHandle forMessage = observer.watch("comm_wait_time_message");
        PvarHandle inCalls = observer.watch("comm_call_time");
        PvarHandle sleeps = observer.watch("comm_sleeps");
        CompletableFuture<Thread> waiter = new CompletableFuture<>();
        Ranks.run(2, world -> {
            if (world.rank() == 0) {
                world.probe(1, 6, true, Status.FACTORY);
                waiter.complete(Thread.currentThread());
                receiveLong(world, 1, 5);
                assertThat(stateOf(Thread.currentThread())).isEqualTo("outside none -1");
                assertThat(inCalls.readLong()).isGreaterThanOrEqualTo(waited.readLong());
                return;
            }
            send(world, new byte[3], 3, 0, 6);
            Thread thread = waiter.join();
            PvarHandle forPeer = observer.watch("comm_peer_wait_time", observer.object("comm_peer_wait_time", 1));
            Observer.until(() -> forPeer.readLong() > 150_000_000);
            assertThat(stateOf(thread)).isEqualTo("waiting_for_message recv 1");
            assertThat(row("comm_waits", "peer", "tag", "bytes")).containsExactly(1L, 5L, 8L);
            assertThat(row("comm_posted_envelopes", "peer", "tag", "bytes")).containsExactly(1L, 5L, 8L);
            assertThat(row("comm_unexpected_envelopes", "peer", "tag", "bytes")).containsExactly(1L, 6L, 3L);
            assertThat(row("comm_frames", "peer", "sent", "received")).containsExactly(1L, 0L, 1L);
            sendLong(world, 0, 0, 5);
        });
        assertThat(forMessage.readLong()).isGreaterThan(150_000_000).isEqualTo(waited.readLong());
        assertThat(sleeps.readLong()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"receiver", "space", "collective"})
    void timeGoesToItsCause(String cause) {
        PvarHandle waited = observer.watch("comm_wait_time_" + cause);
        Ranks.run(2, world -> {
            int messages = cause.equals("space") ? 500 : 1;
            int size = cause.equals("space") ? 2_000 : 100_000;
            if (world.rank() == 1) Observer.until(() -> waited.readLong() > 1_000_000);
            if (cause.equals("collective")) {
                world.collectives().barrier().run();
                assertThat(observer.mpit.snapshot().readLong("comm_collectives_begun", world))
                        .isOne();
                return;
            }
            for (int i = 0; i < messages; i++) {
                if (world.rank() == 0) send(world, new byte[size], size, 1, 0);
                else receive(world, new byte[size], size, 0, 0);
            }
        });
        assertThat(waited.readLong()).isGreaterThan(1_000_000);
    }

    @Test
    void theDeclaredThreadLevelIsShown() {
        Ranks.run(1, self -> {
            self.endpoint().declareThreadLevel(Endpoint.ThreadLevel.FUNNELED);
            assertThat(observer.mpit.snapshot().total("comm_thread_level").text(0))
                    .isEqualTo("funneled");
        });
    }

    private String stateOf(Thread thread) {
        var now = observer.mpit.snapshot();
        int slot = Arrays.stream(now.total("comm_thread_java_id").asLongs())
                .boxed()
                .toList()
                .indexOf(thread.threadId());
        assertThat(Path.of("/proc/self/task/" + now.total("comm_thread_os_id").asLongs()[slot]))
                .exists();
        assertThat(now.total("comm_state_word").asLongs()[slot] & 0xFF)
                .isEqualTo(now.total("comm_state").asLongs()[slot]);
        return String.join(
                " ",
                now.total("comm_state").text(slot),
                now.total("comm_operation").text(slot),
                now.total("comm_state_peer").text(slot));
    }

    private List<Long> row(String table, String... columns) {
        List<Long> cells = new ArrayList<>();
        Observer.until(() -> {
            Rows rows = observer.table(table, 0);
            for (int i = 0; i < columns.length && rows.size() == 1; i++) cells.add(rows.get(0, columns[i]));
            return !cells.isEmpty();
        });
        return cells;
    }
}
