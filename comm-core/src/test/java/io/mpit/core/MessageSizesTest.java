package io.mpit.core;

import static io.mpit.core.Messages.await;
import static io.mpit.core.Messages.awaitSignal;
import static io.mpit.core.Messages.receive;
import static io.mpit.core.Messages.send;
import static io.mpit.core.Messages.signal;
import static io.mpit.core.Messages.startSend;
import static io.mpit.core.data.Datatype.BYTE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every protocol delivers the bytes that were sent, and no others. */
class MessageSizesTest {
    private static final int LARGEST = (1 << 20) + 1;

    /** Both sides of each power of two, which is where every protocol's boundary lies. */
    private static final int[] SIZES = IntStream.rangeClosed(0, 20)
            .flatMap(power -> IntStream.of((1 << power) - 1, 1 << power, (1 << power) + 1))
            .distinct()
            .toArray();

    @ParameterizedTest
    @EnumSource
    void arrivesWholeWhetherItsReceiveIsEarlyOrLate(Memory from) {
        Ranks.run(2, world -> {
            for (Memory to : Memory.values()) {
                Object memory = (world.rank() == 0 ? from : to).allocate(LARGEST + 1);
                for (int size : SIZES) {
                    if (world.rank() == 0) sendTwice(world, memory, size);
                    else receiveEarlyThenLate(world, memory, size);
                }
            }
        });
    }

    @Test
    void arrivesWholeWithoutSingleCopy() {
        Messages.with(CoreSettings.SINGLE_COPY, false, () -> arrivesWholeWhetherItsReceiveIsEarlyOrLate(Memory.SHARED));
    }

    @Test
    void arrivesWholeWithNoEagerMessagesOrWithOnlyThose() {
        Messages.with(CoreSettings.EAGER_LIMIT, 0L, () -> arrivesWholeWhetherItsReceiveIsEarlyOrLate(Memory.DIRECT));
        Messages.with(
                CoreSettings.EAGER_LIMIT, 2L << 20, () -> arrivesWholeWhetherItsReceiveIsEarlyOrLate(Memory.ARRAY));
    }

    @ParameterizedTest
    @EnumSource
    void goesRoundARingOfRanksAndToItself(Memory kind) {
        for (int ranks : new int[] {1, 3}) {
            Ranks.run(ranks, world -> {
                Object memory = kind.allocate(LARGEST);
                int next = (world.rank() + 1) % ranks;
                int previous = (world.rank() + ranks - 1) % ranks;
                for (int size : SIZES) {
                    Memory.fill(memory, size, size + world.rank());
                    world.sendReceive(memory, size, BYTE, next, 0, memory, size, BYTE, previous, 0, Status.FACTORY);
                    assertThat(Memory.firstWrong(memory, size, size + previous))
                            .as("%d bytes", size)
                            .isEqualTo(-1);
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void isCutToAReceiveThatIsTooSmall(Memory kind) {
        Ranks.run(2, world -> {
            for (int size : new int[] {9, 5_000, 20_000, 600_000}) {
                for (int room : new int[] {0, 1, size / 2, size - 1}) {
                    Object memory = kind.allocate(size);
                    if (world.rank() == 0) {
                        send(world, Memory.fill(memory, size, room), size, 1, 0);
                        continue;
                    }
                    assertThatExceptionOfType(CommException.class)
                            .isThrownBy(() -> receive(world, memory, room, 0, 0))
                            .matches(e -> e.errorClass() == ErrorClass.TRUNCATE)
                            .withMessageContaining("has " + size + " bytes");
                    byte[] expected = (byte[]) Memory.fill(new byte[size], size, room);
                    Arrays.fill(expected, room, size, (byte) 0);
                    assertThat(Memory.segment(memory).toArray(JAVA_BYTE)).isEqualTo(expected);
                }
            }
        });
    }

    private static void sendTwice(Communicator world, Object memory, int size) {
        awaitSignal(world, 1);
        send(world, Memory.fill(memory, size, size), size, 1, 1);
        Request late = startSend(world, Memory.fill(memory, size, -size), size, 1, 2);
        signal(world, 1);
        await(world, late);
    }

    private static void receiveEarlyThenLate(Communicator world, Object memory, int size) {
        Memory.segment(memory).set(JAVA_BYTE, size, (byte) 77);
        Request early = world.startReceive(memory, size + 1, BYTE, 0, 1);
        signal(world, 0);
        assertThat(await(world, early)).isEqualTo(new Status(0, 1, size, false));
        assertThat(Memory.firstWrong(memory, size, size))
                .as("%d bytes, early", size)
                .isEqualTo(-1);
        awaitSignal(world, 0);
        assertThat(receive(world, memory, size + 1, 0, 2)).isEqualTo(new Status(0, 2, size, false));
        assertThat(Memory.firstWrong(memory, size, -size))
                .as("%d bytes, late", size)
                .isEqualTo(-1);
        assertThat(Memory.segment(memory).get(JAVA_BYTE, size)).isEqualTo((byte) 77);
    }
}
