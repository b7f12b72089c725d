package io.mpit.core.collective;

import static io.mpit.core.collective.Calls.assertFails;
import static io.mpit.core.collective.Calls.finish;
import static io.mpit.core.collective.Calls.gathered;
import static io.mpit.core.collective.Collectives.IN_PLACE;
import static io.mpit.core.data.Datatype.BYTE;
import static io.mpit.core.data.Datatype.DOUBLE;
import static io.mpit.core.data.Datatype.INT;
import static io.mpit.core.data.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.core.Ranks;
import io.mpit.core.Request;
import io.mpit.core.SendMode;
import io.mpit.core.data.Reduction;
import io.mpit.core.error.ErrorClass;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CollectiveFailuresTest {
    @Test
    void aWrongCallIsRefusedWithItsErrorClassAndLeavesTheCommunicatorUsable() {
        Ranks.run(2, world -> {
            Collectives c = world.collectives();
            int[] two = new int[2];
            int[] ones = {1, 1};
            assertFails(ErrorClass.ROOT, () -> c.bcast(two, 1, INT, 2));
            assertFails(ErrorClass.ROOT, () -> c.reduce(two, two, 1, INT, SUM, Collectives.ROOT));
            assertFails(ErrorClass.COUNT, () -> c.allGather(two, -1, INT, two, 1, INT));
            assertFails(ErrorClass.COUNT, () -> c.allReduce(ones, two, -1, INT, SUM));
            assertFails(ErrorClass.COUNT, () -> c.reduceScatter(ones, two, new int[] {2, -1}, INT, SUM));
            assertFails(ErrorClass.BUFFER, () -> c.allGather(ones, 2, INT, two, 2, INT));
            assertFails(ErrorClass.BUFFER, () -> c.allGatherv(ones, 1, INT, two, ones, new int[] {0, 2}, INT));
            assertFails(ErrorClass.BUFFER, () -> c.allGatherv(ones, 1, INT, two, ones, new int[] {-1, 0}, INT));
            assertFails(ErrorClass.BUFFER, () -> c.allReduce(ones, null, 1, INT, SUM));
            assertFails(ErrorClass.BUFFER, () -> c.allReduce(ones, IN_PLACE, 1, INT, SUM));
            assertFails(
                    ErrorClass.BUFFER,
                    () -> c.scan(ones, ByteBuffer.allocateDirect(8).asReadOnlyBuffer(), 1, INT, SUM));
            assertFails(ErrorClass.ARG, () -> c.allToAllv(ones, new int[1], two, INT, two, ones, two, INT));
            assertFails(ErrorClass.OP, () -> c.allReduce(ones, two, 1, DOUBLE, Reduction.BAND));
            assertThat(gathered(world, world.rank())).containsExactly(0, 1);

            Collective barrier = c.barrier();
            barrier.run();
            assertThatIllegalStateException().isThrownBy(barrier::run);
        });
    }

    @Test
    void tooMuchDataIsTruncatedWithNothingWrittenPastTheBlock() {
        Ranks.run(3, world -> {
            Collectives c = world.collectives();
            for (int count : new int[] {1, 50_000}) {
                int[] data = new int[count + 1];
                data[count] = world.rank() + 1;
                Collective bcast = c.bcast(data, world.rank() == 1 ? count : count + 1, INT, 0);
                if (world.rank() == 1) assertFails(ErrorClass.TRUNCATE, bcast::run);
                else bcast.run();
                assertThat(data[count]).isEqualTo(world.rank() == 1 ? 2 : 1);
            }
            int[] blocks = {-1, -1, -1, -1};
            assertFails(
                    ErrorClass.TRUNCATE,
                    () -> c.allGather(new int[] {7, 8}, 2, INT, blocks, 1, INT).run());
            assertThat(blocks).containsExactly(7, 7, 7, -1);
            assertThat(gathered(world, world.rank())).containsExactly(0, 1, 2);
        });
    }

    @Test
    void spareRoomIsAllowedWhereDataOnlyMovesButNotInAReduction() {
        Ranks.run(3, world -> {
            Collectives c = world.collectives();
            int[] room = {-1, -1, -1};
            c.scatterv(new int[] {5, 6, 7}, new int[] {1, 0, 2}, new int[] {0, 1, 1}, INT, room, 3, INT, 0)
                    .run();
            assertThat(room).isEqualTo(new int[][] {{5, -1, -1}, {-1, -1, -1}, {6, 7, -1}}[world.rank()]);

            Collective uneven = c.allReduce(IN_PLACE, room, world.rank() == 0 ? 1 : 2, INT, SUM);
            assertFails(world.rank() == 0 ? ErrorClass.TRUNCATE : ErrorClass.COUNT, uneven::run);
        });
    }

    @Test
    void aBroadcastThatIsCutByCountRefusesSpareRoom() {
        try (Tunings _ = new Tunings().force(Family.BCAST, Algorithm.SCATTER_ALLGATHER)) {
            Ranks.run(2, world -> {
                Collective bcast = world.collectives().bcast(new int[16], world.rank() == 0 ? 8 : 16, INT, 0);
                if (world.rank() == 0) bcast.run();
                else assertFails(ErrorClass.COUNT, bcast::run);
            });
        }
    }

    @Test
    void anOperationThatThrowsFailsItsRankAndThoseThatNeededItsResult() {
        try (Tunings _ = new Tunings().force(Family.SCAN, Algorithm.LINEAR)) {
            Ranks.run(4, world -> {
                RuntimeException thrown = new ArithmeticException("overflow");
                Reduction op = Reduction.of(
                        (_, _, _, _) -> {
                            if (world.rank() == 1) throw thrown;
                        },
                        true);
                Collective scan = world.collectives().scan(new int[1], new int[1], 1, INT, op);
                if (world.rank() == 0) {
                    scan.run();
                } else if (world.rank() == 1) {
                    assertThatThrownBy(scan::run).isSameAs(thrown);
                } else {
                    assertFails(ErrorClass.OTHER, scan::run);
                }

                Request started = world.collectives()
                        .scan(new int[1], new int[1], 1, INT, op)
                        .start();
                world.endpoint().completions().await(started);
                assertThat(started.failure() == null).isEqualTo(world.rank() == 0);
                if (world.rank() == 1) assertThat(started.failure()).hasCause(thrown);
                assertThat(gathered(world, world.rank())).containsExactly(0, 1, 2, 3);
            });
        }
    }

    /** Rank 1 gives up without taking the root's message, and stays alive until the root has given up too. */
    @Test
    void theDeathOfARankEndsACollectiveOnEveryOther() {
        CountDownLatch rootHasEnded = new CountDownLatch(1);
        Ranks.run(3, world -> {
            byte[] data = new byte[1 << 20];
            if (world.rank() == 0) {
                Request bcast =
                        world.collectives().bcast(data, data.length, BYTE, 0).start();
                world.send(null, 0, BYTE, 2, 0, SendMode.STANDARD);
                assertFails(ErrorClass.PROC_ABORTED, () -> finish(world, bcast));
                rootHasEnded.countDown();
            } else if (world.rank() == 1) {
                assertThatThrownBy(world.collectives().barrier()::run).hasMessageContaining("rank 2");
                // Waiting in the library keeps this rank's side of the protocols going.
                Request never = world.startReceive(null, 0, BYTE, 0, 0);
                while (rootHasEnded.getCount() > 0) {
                    world.endpoint().completions().test(never);
                }
            } else {
                world.receive(null, 0, BYTE, 0, 0, Calls.NO_STATUS);
                Ranks.kill(world);
            }
        });
    }
}
