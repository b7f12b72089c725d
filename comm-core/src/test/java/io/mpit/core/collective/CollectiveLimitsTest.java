package io.mpit.core.collective;

import static io.mpit.core.collective.Calls.finish;
import static io.mpit.core.collective.Collectives.IN_PLACE;
import static io.mpit.core.data.Datatype.BYTE;
import static io.mpit.core.data.Datatype.DOUBLE;
import static io.mpit.core.data.Datatype.INT;
import static io.mpit.core.data.Datatype.LONG;
import static io.mpit.core.data.Reduction.SUM;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.mpit.core.Ranks;
import io.mpit.core.Request;
import io.mpit.core.SharedBuffers;
import io.mpit.core.data.Datatype;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Collectives at the edges, many of them where other libraries have failed. */
class CollectiveLimitsTest {
    /** open-mpi/ompi#4795: a gather hung when a 16-bit sequence number wrapped. */
    @Test
    void seventyThousandGathersKeepTheirOrder() {
        Ranks.run(2, world -> {
            int[] own = new int[5_000];
            int[] all = new int[2 * own.length];
            for (int i = 0; i < 70_000; i++) {
                int count = i % 1000 == 0 ? own.length : 1;
                own[count - 1] = i;
                world.collectives().gather(own, count, INT, all, count, INT, 0).run();
                if (world.rank() == 0 && all[2 * count - 1] != i) {
                    throw new AssertionError("gather " + i + " got " + all[2 * count - 1]);
                }
            }
        });
    }

    /** open-mpi/ompi#10426: with more ranks than cores, collectives crawled. */
    @Test
    void noneOfEightRanksLeavesABarrierBeforeAllHaveEntered() {
        for (Algorithm algorithm : Family.BARRIER.algorithms) {
            AtomicInteger entered = new AtomicInteger();
            try (Tunings _ = new Tunings().force(Family.BARRIER, algorithm)) {
                Ranks.run(8, world -> {
                    for (int i = 1; i <= 500; i++) {
                        entered.incrementAndGet();
                        world.collectives().barrier().run();
                        assertThat(entered.get()).isGreaterThanOrEqualTo(8 * i);
                    }
                });
            }
        }
    }

    /** open-mpi/ompi#4829: short reads past 2 GiB. The type covers one block again and again, to spare memory. */
    @Test
    void aBroadcastOfMoreThanTwoGibibytesDeliversItsLastValue() {
        int block = 1 << 14;
        Datatype repeated = Datatype.vector((1 << 28) / block, block, 0, LONG);
        Datatype type = Datatype.struct(new int[] {1, 1}, new long[] {0, block * 8L}, new Datatype[] {repeated, LONG});
        assertThat(type.size()).isEqualTo(((1L << 28) + 1) * Long.BYTES);
        Ranks.run(2, world -> {
            long[] data = new long[block + 1];
            if (world.rank() == 0) Arrays.setAll(data, i -> i);
            world.collectives().bcast(data, 1, type, 0).run();
            assertThat(data).endsWith(block - 1, block);
        });
    }

    @Test
    void displacementsReachPastFourGibibytes(@TempDir Path folder) {
        Ranks.run(2, world -> {
            try (FileChannel sparse = FileChannel.open(folder.resolve("rank" + world.rank()), CREATE_NEW, READ, WRITE);
                    Arena arena = Arena.ofShared()) {
                int far = (1 << 29) + 1;
                MemorySegment all = sparse.map(FileChannel.MapMode.READ_WRITE, 0, (far + 1L) * Long.BYTES, arena);
                world.collectives()
                        .allGatherv(
                                new long[] {world.rank() + 5}, 1, LONG, all, new int[] {1, 1}, new int[] {far, 1}, LONG)
                        .run();
                assertThat(List.of(all.getAtIndex(JAVA_LONG, far), all.getAtIndex(JAVA_LONG, 1)))
                        .containsExactly(5L, 6L);
            }
        });
    }

    /** open-mpi/ompi#369: the collector freed the buffer of a request. */
    @Test
    void aStartedCollectiveKeepsItsBuffersAlive() {
        int count = 100_000;
        Ranks.run(2, world -> {
            Collectives late = Communicators.dup(world).collectives();
            if (world.rank() == 0) {
                Request bcast = late.bcast(numbers(count), count, INT, 0).start();
                System.gc();
                world.collectives().barrier().run();
                finish(world, bcast);
            } else {
                IntBuffer received = IntBuffer.allocate(count);
                world.collectives().barrier().run();
                late.bcast(received, count, INT, 0).run();
                assertThat(received).isEqualTo(numbers(count));
            }
        });
    }

    @Test
    void manyCollectivesMayBeUnderWayAtOnce() {
        Ranks.run(3, world -> {
            int[][] sums = new int[500][];
            Request[] requests = new Request[sums.length];
            for (int i = 0; i < sums.length; i++) {
                sums[i] = new int[] {i};
                requests[i] = world.collectives()
                        .allReduce(IN_PLACE, sums[i], 1, INT, SUM)
                        .start();
            }
            for (int i = sums.length - 1; i >= 0; i--) {
                finish(world, requests[i]);
                assertThat(sums[i]).containsExactly(3 * i);
            }
        });
    }

    @Test
    void everyRankGetsTheSameBitsFromEachAllreduce() {
        Ranks.run(7, world -> {
            Random random = new Random(world.rank());
            for (Algorithm algorithm : Family.ALLREDUCE.algorithms) {
                try (Tunings tunings = new Tunings()) {
                    if (world.rank() == 0) tunings.force(Family.ALLREDUCE, algorithm);
                    world.collectives().barrier().run();
                }
                double[] sums = random.doubles(301)
                        .map(x -> Math.scalb(x - 0.5, random.nextInt(60)))
                        .toArray();
                sums[0] = Double.longBitsToDouble(0x7ff8_0000_0000_0001L + world.rank());
                world.collectives()
                        .allReduce(IN_PLACE, sums, sums.length, DOUBLE, SUM)
                        .run();
                long[] own = Arrays.stream(sums)
                        .mapToLong(Double::doubleToRawLongBits)
                        .toArray();
                long[] first = own.clone();
                world.collectives().bcast(first, first.length, LONG, 0).run();
                assertThat(own).as("%s", algorithm).isEqualTo(first);
            }
        });
    }

    @Test
    void theTwoBuffersOfACallMayOverlap() {
        Ranks.run(3, world -> {
            int rank = world.rank();
            int[] data = {10 * rank, 10 * rank + 1, 10 * rank + 2, -1};
            world.collectives()
                    .allToAll(data, 1, INT, IntBuffer.wrap(data).slice(1, 3), 1, INT)
                    .run();
            assertThat(data).containsExactly(10 * rank, rank, 10 + rank, 20 + rank);
            world.collectives()
                    .allToAll(IN_PLACE, 0, INT, IntBuffer.wrap(data).slice(1, 3), 1, INT)
                    .run();
            assertThat(data).containsExactly(10 * rank, 10 * rank, 10 * rank + 1, 10 * rank + 2);
            world.collectives()
                    .allReduce(data, IntBuffer.wrap(data).slice(1, 3), 3, INT, SUM)
                    .run();
            assertThat(data).containsExactly(10 * rank, 30, 30, 33);
        });
    }

    /** A rank that falls asleep while it waits does allocate, so the best of several batches counts. */
    @Test
    void blockingCollectivesMakeNoGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Ranks.run(2, world -> {
            Collectives c = world.collectives();
            int[] counts = {1, 1};
            int[] starts = {1, 0};
            ByteBuffer out = SharedBuffers.allocateBuffer(1 << 17);
            double[] in = new double[1 << 14];
            List<Runnable> calls = List.of(
                    () -> c.barrier().run(),
                    () -> c.bcast(out, 8, BYTE, 0).run(),
                    () -> c.gather(out, 1, DOUBLE, in, 1, DOUBLE, 1).run(),
                    () -> c.scatterv(out, counts, starts, DOUBLE, in, 1, DOUBLE, 0)
                            .run(),
                    () -> c.allGather(out, 1, DOUBLE, in, 1, DOUBLE).run(),
                    () -> c.allToAllv(out, counts, starts, DOUBLE, in, counts, starts, DOUBLE)
                            .run(),
                    () -> c.reduce(out, in, 1, DOUBLE, SUM, 0).run(),
                    () -> c.scan(out, in, 1, DOUBLE, SUM).run(),
                    () -> c.reduceScatter(out, in, counts, DOUBLE, SUM).run(),
                    () -> c.allReduce(out, in, 1, DOUBLE, SUM).run(),
                    () -> c.allReduce(out, in, in.length, DOUBLE, SUM).run());
            long least = Long.MAX_VALUE;
            for (int batch = 0; batch < 2_000; batch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < calls.size(); i++) calls.get(i).run();
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        });
    }

    private static IntBuffer numbers(int count) {
        IntBuffer numbers = ByteBuffer.allocateDirect(count * Integer.BYTES)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
        return numbers.put(0, IntStream.range(0, count).toArray());
    }
}
