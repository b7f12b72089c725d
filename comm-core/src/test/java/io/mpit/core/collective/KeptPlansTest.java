package io.mpit.core.collective;

import static io.mpit.core.collective.Collectives.IN_PLACE;
import static io.mpit.core.data.Datatype.INT;
import static io.mpit.core.data.Reduction.MAX;
import static io.mpit.core.data.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.core.Ranks;
import io.mpit.core.error.CommException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** A call that is like an earlier one reuses its plan. One that differs in any way must not. */
class KeptPlansTest {
    @Test
    void aRepeatedCallWorksOnItsOwnBuffers() {
        Ranks.run(3, world -> {
            Collectives c = world.collectives();
            List<IntBuffer> sums = List.of(direct(), direct());
            for (int i = 0; i < 8; i++) {
                int[] fresh = new int[1];
                c.allReduce(new int[] {i}, fresh, 1, INT, SUM).run();
                assertThat(fresh).containsExactly(3 * i);
            }
            for (int i = 0; i < 8; i++) {
                c.allReduce(new int[] {i}, sums.get(i / 2 % 2), 1, INT, SUM).run();
            }
            assertThat(sums).extracting(sum -> sum.get(0)).containsExactly(15, 21);
        });
    }

    @Test
    void aCallThatDiffersInOneArgumentIsPlannedAnew() {
        Ranks.run(3, world -> {
            Collectives c = world.collectives();
            Collectives reversed = Objects.requireNonNull(Communicators.split(world, 0, -world.rank()))
                    .collectives();
            int rank = world.rank();
            for (int round = 0; round < 2; round++) {
                int[] out = {1, 1, 1};
                c.allReduce(new int[] {rank, 5, 5}, out, 1, INT, SUM).run();
                assertThat(out).containsExactly(3, 1, 1);
                c.allReduce(IN_PLACE, out, 1, INT, SUM).run();
                c.allReduce(out, out, 2, INT, SUM).run();
                c.allReduce(out, out, 2, INT, MAX).run();
                assertThat(out).containsExactly(27, 3, 1);

                c.allToAll(new int[] {rank, rank, rank}, 1, INT, out, 1, INT).run();
                c.allToAll(out, 1, INT, out, 1, INT).run();
                assertThat(out).containsOnly(rank);
                reversed.allGather(new int[] {rank}, 1, INT, out, 1, INT).run();
                assertThat(out).containsExactly(2, 1, 0);
                for (int root = 0; root < 3; root++) {
                    int[] word = {rank};
                    c.bcast(word, 1, INT, root).run();
                    assertThat(word).containsExactly(root);
                }
            }
        });
    }

    @Test
    void aRefusedCallIsRefusedAgainAfterALikeOneSucceeded() {
        Ranks.run(1, world -> {
            Collectives c = world.collectives();
            IntBuffer writable = direct();
            for (int round = 0; round < 2; round++) {
                assertThatThrownBy(() -> c.allReduce(new int[1], new int[2], 2, INT, SUM))
                        .isInstanceOf(CommException.class);
                c.allReduce(new int[2], new int[2], 2, INT, SUM).run();
                c.allReduce(new int[1], writable, 1, INT, SUM).run();
                assertThatThrownBy(() -> c.allReduce(new int[1], writable.asReadOnlyBuffer(), 1, INT, SUM))
                        .hasMessageContaining("read-only");
                assertThatThrownBy(() -> c.gather(new int[2], 2, INT, new int[1], 1, INT, 0)
                                .run())
                        .hasMessageContaining("own block");
            }
        });
    }

    @Test
    void aKeptPlanDoesNotKeepItsBuffersAlive() {
        Ranks.run(1, world -> {
            List<WeakReference<Object>> used = new ArrayList<>();
            for (int round = 0; round < 2; round++) reduceAndDrop(world.collectives(), used);
            System.gc();
            assertThat(used).allMatch(buffer -> buffer.refersTo(null));
        });
    }

    private static void reduceAndDrop(Collectives c, List<WeakReference<Object>> used) {
        int[] in = new int[1];
        IntBuffer out = direct();
        for (int round = 0; round < 2; round++) {
            c.allReduce(in, out, 1, INT, SUM).run();
        }
        used.addAll(List.of(new WeakReference<>(in), new WeakReference<>(out)));
    }

    private static IntBuffer direct() {
        return ByteBuffer.allocateDirect(Integer.BYTES)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
    }
}
