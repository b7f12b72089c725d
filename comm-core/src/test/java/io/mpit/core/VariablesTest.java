package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Messages.assertFails;
import static io.mpit.core.Messages.await;
import static io.mpit.core.Messages.awaitSignal;
import static io.mpit.core.Messages.receive;
import static io.mpit.core.Messages.receiveLong;
import static io.mpit.core.Messages.send;
import static io.mpit.core.Messages.sendLong;
import static io.mpit.core.Messages.signal;
import static io.mpit.core.Messages.startSend;
import static io.mpit.core.data.Datatype.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.mpit.MpitObject;
import io.mpit.PvarHandle;
import io.mpit.core.error.ErrorClass;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Drives each of the core's counters and levels to a known value. */
class VariablesTest {
    private final Observer observer = new Observer();
    private final Map<String, PvarHandle> totals = new HashMap<>();

    @AfterEach
    void close() {
        observer.close();
    }

    @Test
    void trafficIsCountedByCommunicatorPeerAndProtocol() {
        watch(
                "comm_messages_sent",
                "comm_bytes_sent",
                "comm_messages_received",
                "comm_bytes_received",
                "comm_eager_messages",
                "comm_rendezvous_messages",
                "comm_peers_connected",
                "comm_message_size",
                "comm_send_latency",
                "comm_receive_latency");
        Ranks.run(2, world -> {
            byte[] data = new byte[50_000];
            for (int size : new int[] {0, 100, 50_000}) {
                if (world.rank() == 0) send(world, data, size, 1, 0);
                else receive(world, data, data.length, 0, 0);
            }
            String way = world.rank() == 0 ? "sent" : "received";
            MpitObject peer = observer.object("comm_peer_bytes_sent", 1 - world.rank());
            assertThat(observer.mpit.snapshot().readLong("comm_bytes_" + way, world))
                    .isEqualTo(50_100);
            assertThat(observer.mpit.snapshot().readLong("comm_peer_bytes_" + way, peer))
                    .isEqualTo(50_100);
            assertThat(observer.mpit.snapshot().readLong("comm_peer_messages_" + way, peer))
                    .isEqualTo(3);
            assertThat(peer.labels()).containsEntry("transport", "shm");
        });
        expect(Map.of(
                "comm_messages_sent",
                3,
                "comm_bytes_sent",
                50_100,
                "comm_messages_received",
                3,
                "comm_bytes_received",
                50_100,
                "comm_eager_messages",
                2,
                "comm_rendezvous_messages",
                1,
                "comm_peers_connected",
                2));
        for (String histogram : List.of("comm_message_size", "comm_send_latency", "comm_receive_latency")) {
            assertThat(totals.get(histogram).readHistogram().getTotalCount())
                    .as(histogram)
                    .isEqualTo(3);
        }
        assertThat(totals.get("comm_message_size").readHistogram().getMaxValue())
                .isBetween(45_000L, 60_000L);
    }

    @Test
    void queuesShowTheirLengthsPeaksAndTimes() {
        Ranks.run(1, self -> {
            watch(
                    "comm_unexpected_queue_length",
                    "comm_unexpected_queue_peak",
                    "comm_posted_queue_length",
                    "comm_posted_queue_peak",
                    "comm_unexpected_messages",
                    "comm_unexpected_queue_bytes",
                    "comm_unexpected_queue_bytes_peak",
                    "comm_unexpected_memory",
                    "comm_wildcard_receives",
                    "comm_match_attempts",
                    "comm_unexpected_queue_time",
                    "comm_posted_queue_time");
            long start = System.nanoTime();
            Request[] posted = {
                self.startReceive(new long[1], 1, LONG, 0, 8), self.startReceive(new long[1], 1, LONG, ANY_SOURCE, 9)
            };
            for (int tag = 0; tag < 3; tag++) sendLong(self, 0, 0, tag);
            self.probe(0, 2, true, Status.FACTORY);
            expect(Map.of(
                    "comm_unexpected_queue_length",
                    3,
                    "comm_posted_queue_length",
                    2,
                    "comm_unexpected_queue_bytes",
                    24,
                    "comm_unexpected_memory",
                    64 << 10));
            for (int tag = 0; tag < 3; tag++) receiveLong(self, 0, tag);
            for (int tag = 8; tag <= 9; tag++) sendLong(self, 0, 0, tag);
            await(self, posted);
            long elapsed = System.nanoTime() - start;
            expect(Map.of(
                    "comm_unexpected_queue_length",
                    0,
                    "comm_unexpected_queue_peak",
                    3,
                    "comm_posted_queue_length",
                    0,
                    "comm_posted_queue_peak",
                    2,
                    "comm_unexpected_messages",
                    3,
                    "comm_unexpected_queue_bytes",
                    0,
                    "comm_unexpected_queue_bytes_peak",
                    24,
                    "comm_wildcard_receives",
                    1,
                    "comm_match_attempts",
                    8));
            assertThat(totals.get("comm_unexpected_queue_time").readLong()).isBetween(1L, 3 * elapsed);
            assertThat(totals.get("comm_posted_queue_time").readLong()).isBetween(1L, 2 * elapsed);
        });
    }

    @ParameterizedTest
    @EnumSource
    void eachKindOfMemoryTakesItsOwnPath(Memory kind) {
        watch("comm_pipelined_bytes", "comm_shared_copy_bytes", "comm_kernel_copy_bytes", "comm_single_copy_fallbacks");
        int size = 1 << 20;
        Ranks.run(2, world -> {
            // The first message opens the ring back, through which the receiver's memory becomes known.
            signal(world, 1 - world.rank());
            awaitSignal(world, 1 - world.rank());
            if (world.rank() == 0) send(world, kind.allocate(size), size, 1, 0);
            else receive(world, kind.allocate(size), size, 0, 0);
        });
        int pipelined = size - (int) CoreSettings.EAGER_LIMIT.asLong();
        expect(Map.of(
                "comm_pipelined_bytes",
                kind == Memory.ARRAY ? pipelined : 0,
                "comm_shared_copy_bytes",
                kind == Memory.SHARED ? size : 0,
                "comm_kernel_copy_bytes",
                kind == Memory.DIRECT ? size : 0,
                "comm_single_copy_fallbacks",
                0));
    }

    @Test
    void sendsPastTheBoundAreThrottledAndThosePastTheRingStall() {
        watch("comm_throttled_messages", "comm_send_stalls");
        Messages.with(CoreSettings.UNEXPECTED_LIMIT, 4 * (1024 + 192L), () -> sendAllThenReceive(10));
        expect(Map.of("comm_throttled_messages", 6, "comm_send_stalls", 0));
        // Each frame takes 17 lines of 64 bytes, so 15 of them fit.
        Messages.with(CoreSettings.RING_SIZE, 16L << 10, () -> sendAllThenReceive(20));
        expect(Map.of("comm_throttled_messages", 6, "comm_send_stalls", 5));
    }

    @Test
    void sharedBuffersAreCountedUntilTheBudgetEnds() {
        Object first = Memory.SHARED.allocate(1 << 20);
        try {
            watch("comm_shared_buffer_bytes", "comm_shared_buffer_fallbacks");
            assertThat(totals.get("comm_shared_buffer_bytes").readLong()).isGreaterThanOrEqualTo(1 << 20);
            assertThat(SharedBuffers.POOL.allocate(CoreSettings.SHARED_BUFFER_LIMIT.asLong() + 1))
                    .isNull();
            expect(Map.of("comm_shared_buffer_fallbacks", 1));
        } finally {
            Reference.reachabilityFence(first);
        }
    }

    @Test
    void eachSurvivorCountsAFailedRankOnce() {
        watch("comm_failed_ranks");
        // After a failure Finalize waits for nobody, so a survivor that has left could be missed too.
        CyclicBarrier beforeFinalize = new CyclicBarrier(2, () -> expect(Map.of("comm_failed_ranks", 2)));
        Ranks.run(3, world -> {
            if (world.rank() == 2) {
                Ranks.kill(world);
            } else {
                assertFails(ErrorClass.PROC_ABORTED, "rank 2", () -> receiveLong(world, 2, 0));
                beforeFinalize.await();
            }
        });
    }

    @Test
    void blockingCallsMakeNoGarbage() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Ranks.run(1, self -> {
            long[] data = new long[1];
            StatusFactory<Boolean> none = (source, tag, bytes, cancelled) -> cancelled;
            long least = Long.MAX_VALUE;
            // Until they are compiled, the JDK's memory accesses allocate.
            for (int round = 0; round < 2_000 && least > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 1_000; i++) {
                    self.send(data, 1, LONG, 0, 0, SendMode.STANDARD);
                    self.receive(data, 1, LONG, 0, 0, none);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        });
    }

    private static void sendAllThenReceive(int messages) {
        Ranks.run(1, self -> {
            Request[] sends = new Request[messages];
            for (int i = 0; i < messages; i++) sends[i] = startSend(self, new byte[1024], 1024, 0, 0);
            for (int i = 0; i < messages; i++) receive(self, new byte[1024], 1024, 0, 0);
            await(self, sends);
        });
    }

    private void watch(String... names) {
        for (String name : names) totals.put(name, observer.watch(name));
    }

    private void expect(Map<String, Integer> values) {
        values.forEach((name, value) ->
                assertThat(totals.get(name).readLong()).as(name).isEqualTo((long) value));
    }
}
