package io.mpit.impl.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.EventRing.WhenFull;
import io.mpit.Mpit;
import io.mpit.Pages;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Emitter;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Objects and variables come and go while tools read. */
class ChurnTest {
    private static final Topic TOPIC = Topic.of("churn", "");
    private static final Kind KIND = Kind.of("visitor");
    private static final Metric<Counter> VISITS =
            TOPIC.pvar("visits", "").per(KIND).counter();
    private static final Metric<Distribution> STAYS =
            TOPIC.pvar("stays", "").per(KIND).histogram();
    private static final Metric<Level> BAGS =
            TOPIC.pvar("bags_peak", "").peakOf(TOPIC.pvar("bags", "").per(KIND).level());
    private static final Setting<Long> ROOM = TOPIC.cvar("room", "").per(KIND).integer(1);

    private static Published visit() {
        Published visitor = KIND.publish("visitor");
        VISITS.of(visitor).add(3);
        STAYS.of(visitor).record(5);
        BAGS.of(visitor).increment();
        ROOM.of(visitor);
        return visitor;
    }

    @Test
    void totalsNeverFallOrJumpAndCopiesAreWhole(@TempDir Path folder) {
        try (Mpit mpit = Mpit.open()) {
            long before = mpit.snapshot().readLong("visits");
            PvarHandle visits = mpit.newSession().handle(mpit.pvar("visits"));
            visits.start();
            AtomicLong begun = new AtomicLong();
            AtomicLong ended = new AtomicLong();
            AtomicBoolean stop = new AtomicBoolean();
            CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> {
                while (!stop.get()) {
                    begun.incrementAndGet();
                    visit().close();
                    ended.incrementAndGet();
                }
            });
            try {
                CvarHandle room = mpit.handle(mpit.cvar("room"));
                for (int round = 0; round < 2000 || (ended.get() < 20_000 && !churn.isDone()); round++) {
                    long least = 3 * ended.get();
                    long read =
                            round % 2 == 0 ? visits.readLong() : mpit.snapshot().readLong("visits") - before;
                    assertThat(read).isBetween(least, 3 * begun.get());
                    room.write(round);
                    if (round % 400 == 0) {
                        least = 3 * ended.get();
                        Pages.copy(mpit.page().orElseThrow().path(), folder.resolve("copy"));
                        try (Mpit copy = Mpit.attach(folder.resolve("copy"))) {
                            assertThat(copy.snapshot().readLong("visits") - before)
                                    .isBetween(least, 3 * begun.get());
                        }
                    }
                }
            } finally {
                stop.set(true);
                churn.join();
            }
            assertThat(visits.readLong()).isEqualTo(3 * ended.get());
        }
    }

    @Test
    void noSpaceLeaks() {
        try (Mpit mpit = Mpit.open()) {
            long size = 0;
            for (int round = 0; round < 10_000; round++) {
                try (Session session = mpit.newSession();
                        Published visitor = visit();
                        CvarHandle room = mpit.handle(mpit.cvar("room"), visitor)) {
                    session.handle(mpit.pvar("bags_peak"), visitor).start();
                    room.write(round);
                    visitor.rename("visitor " + round);
                    TOPIC.pvar("comes_and_goes", "").per(KIND).counter().withdraw();
                }
                size = round == 1000 ? mpit.snapshot().readLong("page_size") : size;
            }
            assertThat(mpit.snapshot().readLong("page_size")).isEqualTo(size);
        }
    }

    @Test
    void readsAndUpdatesAllocateNothing() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Emitter visited = TOPIC.event("visited", "").fields("number");
        try (Mpit mpit = Mpit.open();
                Published visitor = visit()) {
            Session session = mpit.newSession();
            PvarHandle total = session.handle(mpit.pvar("visits"));
            PvarHandle peak = session.handle(mpit.pvar("bags_peak"), visitor);
            PvarHandle stays = session.handle(mpit.pvar("stays"), visitor);
            session.startAll();
            mpit.ring(List.of(visited.type()), 1 << 16, WhenFull.DROP);
            Counter visits = VISITS.of(visitor);
            Level bags = BAGS.of(visitor);
            long[] buckets = new long[stays.count()];

            // Linking and compiling allocate, so the best round counts.
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 20 && least > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 100; i++) {
                    visits.increment();
                    bags.increment();
                    stays.read(buckets);
                    visited.emit(total.readLong() + peak.readLong());
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }

    @Test
    void spaceGrowsWithTheValues() {
        List<Long> sizes = SpecimenProcess.java(Large.class).run().succeeded().lines().stream()
                .map(Long::valueOf)
                .toList();
        assertThat(sizes.getFirst()).as("10,000 variables").isLessThan(10_000 * 400);
        assertThat(sizes.getLast() - sizes.getFirst())
                .as("1,000 objects with 100 each")
                .isLessThan(1000 * 2000);
    }

    /** Prints the size of its page with many variables, and then with many objects. */
    static final class Large {
        private Large() {}

        public static void main(String[] arguments) {
            try (Mpit mpit = Mpit.open()) {
                IntStream.range(0, 10_000)
                        .forEach(i ->
                                TOPIC.pvar("own" + i, "").counter().ofProcess().add(i));
                System.out.println(mpit.snapshot().readLong("page_size"));
                List<Metric<Counter>> each = IntStream.range(0, 100)
                        .mapToObj(i -> TOPIC.pvar("each" + i, "").per(KIND).counter())
                        .toList();
                Stream.generate(() -> KIND.publish("visitor"))
                        .limit(1000)
                        .forEach(visitor ->
                                each.forEach(metric -> metric.of(visitor).add(2)));
                Snapshot totals = mpit.snapshot();
                assertThat(List.of(totals.readLong("own9999"), totals.readLong("each99")))
                        .containsExactly(9999L, 2000L);
                System.out.println(totals.readLong("page_size"));
            }
        }
    }
}
