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
import static io.mpit.core.data.Datatype.BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The end of a rank is an error that names it, for whatever needs it and for nothing else. */
class FailuresTest {
    @ParameterizedTest
    @EnumSource
    void pendingAndLaterOperationsFail(Memory kind) {
        Ranks.run(2, world -> {
            int large = 1 << 20;
            if (world.rank() == 1) {
                awaitSignal(world, 0);
                sendLong(world, 9, 0, 7);
                Ranks.kill(world);
                return;
            }
            Request send = startSend(world, kind.allocate(large), large, 1, 0);
            Request receive = world.startReceive(kind.allocate(large), large, BYTE, 1, 0);
            signal(world, 1);
            assertFails(ErrorClass.PROC_ABORTED, "rank 1 ", () -> await(world, send));
            assertFails(ErrorClass.PROC_ABORTED, "rank 1 ", () -> await(world, receive));
            assertFails(ErrorClass.PROC_ABORTED, "rank 1 ", () -> sendLong(world, 0, 1, 0));
            assertFails(ErrorClass.PROC_ABORTED, "rank 1 ", () -> world.probe(ANY_SOURCE, 0, true, Status.FACTORY));
            assertThat(receiveLong(world, 1, 7)).as("what it sent before").isEqualTo(9);
        });
    }

    @Test
    void aRankThatWasNeverUsedIsMissedAndTheOthersGoOn() {
        Ranks.run(3, world -> {
            if (world.rank() == 2) {
                Ranks.kill(world);
                return;
            }
            assertFails(ErrorClass.PROC_ABORTED, "rank 2 ", () -> receiveLong(world, 2, 0));
            sendLong(world, world.rank(), 1 - world.rank(), 0);
            assertThat(receiveLong(world, 1 - world.rank(), 0)).isEqualTo(1 - world.rank());
        });
    }

    @Test
    void waitingForARankInFinalizeIsAnError() {
        Ranks.run(2, world -> {
            if (world.rank() == 1) return;
            world.endpoint().declareThreadLevel(Endpoint.ThreadLevel.SINGLE);
            assertFails(
                    ErrorClass.PROC_ABORTED,
                    "rank 1 has called Finalize without sending",
                    () -> receiveLong(world, 1, 3));
            assertFails(ErrorClass.PROC_ABORTED, "every rank", () -> receiveLong(world, ANY_SOURCE, 3));
            assertFails(
                    ErrorClass.PROC_ABORTED,
                    "Finalize without receiving",
                    () -> send(world, new byte[99_999], 99_999, 1, 3));
        });
    }

    @Test
    void aThreadThatHasYetToCallMayStillAnswerAWildcard() {
        Ranks.run(2, world -> {
            if (world.rank() == 1) return;
            assertFails(ErrorClass.PROC_ABORTED, "has called Finalize", () -> receiveLong(world, 1, 3));
            Thread receiver = Thread.currentThread();
            Thread.ofPlatform().daemon().start(() -> {
                Observer.until(() -> Arrays.toString(receiver.getStackTrace()).contains("Transport.sleep"));
                sendLong(world, 7, 0, 3);
            });

            assertThat(receiveLong(world, ANY_SOURCE, 3)).isEqualTo(7);
        });
    }

    @Test
    void finalizeDeliversSendsThatNobodyWaitedFor() {
        Ranks.run(2, world -> {
            int size = 3 << 20;
            byte[] data = new byte[size];
            if (world.rank() == 0) {
                startSend(world, Memory.fill(data, size, 1), size, 1, 0);
                world.endpoint().close();
                assertFails(ErrorClass.COMM, "", () -> sendLong(world, 0, 1, 0));
            } else {
                receive(world, data, size, 0, 0);
                assertThat(Memory.firstWrong(data, size, 1)).isEqualTo(-1);
            }
        });
    }
}
