package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Communicator.ANY_TAG;
import static io.mpit.core.Communicator.PROC_NULL;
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
import static io.mpit.core.data.Datatype.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.core.error.ErrorClass;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Send modes, persistent requests, cancel, probes and hints. */
class RequestsTest {
    private static final int LARGE = 100_000;

    @Test
    void waitingForSomeHearsOfAReceiveBesideASendThatIsDone() {
        Ranks.run(1, world -> {
            Request[] requests = {
                world.startReceive(new long[1], 1, LONG, 0, 0),
                world.startSend(new long[1], 1, LONG, 0, 0, SendMode.STANDARD)
            };

            assertThat(world.endpoint().completions().awaitSome(requests, 2, new int[2]))
                    .isEqualTo(2);
        });
    }

    @Test
    void aSynchronousSendWaitsForItsReceive() {
        Ranks.run(2, world -> {
            if (world.rank() == 0) {
                Request send = world.startSend(new long[] {7}, 1, LONG, 1, 0, SendMode.SYNCHRONOUS);
                awaitSignal(world, 1);
                assertThat(world.endpoint().completions().test(send)).isFalse();
                signal(world, 1);
                await(world, send);
            } else {
                world.probe(0, 0, true, Status.FACTORY);
                signal(world, 0);
                awaitSignal(world, 0);
                assertThat(receiveLong(world, 0, 0)).isEqualTo(7);
            }
        });
    }

    @Test
    void aBufferedSendCopiesItsDataWithinTheAttachedRoom() {
        Ranks.run(2, world -> {
            byte[] data = new byte[LARGE];
            if (world.rank() == 1) {
                awaitSignal(world, 0);
                receive(world, data, LARGE, 0, 0);
                assertThat(Memory.firstWrong(data, LARGE, 1)).isEqualTo(-1);
                return;
            }
            Runnable send = () -> world.send(data, LARGE, BYTE, 1, 0, SendMode.BUFFERED);
            assertFails(ErrorClass.BUFFER, "no buffer is attached", send::run);
            world.endpoint().bufferedSends().attach(LARGE + BufferedSends.OVERHEAD_BYTES);
            Memory.fill(data, LARGE, 1);
            send.run();
            Memory.fill(data, LARGE, 2);
            assertFails(ErrorClass.BUFFER, "has 0 free", send::run);
            signal(world, 1);
            world.endpoint().bufferedSends().detach();
        });
    }

    @Test
    void aPersistentRequestKeepsItsBufferThroughCollections() {
        Ranks.run(2, world -> {
            Object received = Memory.SHARED.allocate(LARGE);
            Persistent request = world.rank() == 0
                    ? world.persistentSend(
                            Memory.fill(Memory.SHARED.allocate(LARGE), LARGE, 5), LARGE, BYTE, 1, 0, SendMode.STANDARD)
                    : world.persistentReceive(received, LARGE, BYTE, 0, 0);
            for (int round = 0; round < 1000; round++) {
                if (round % 400 == 0) System.gc();
                Memory.segment(Memory.SHARED.allocate(LARGE)).fill((byte) 1);
                Memory.segment(received).fill((byte) 0);
                await(world, request.start());
                if (world.rank() == 1) {
                    assertThat(Memory.firstWrong(received, LARGE, 5)).isEqualTo(-1);
                }
            }
            request.free();
            assertFails(ErrorClass.REQUEST, "freed", request::start);
        });
    }

    @Test
    void whatIsCancelledNeverMatches() {
        Ranks.run(2, world -> {
            Completions completions = world.endpoint().completions();
            Request request = world.rank() == 0
                    ? startSend(world, new byte[LARGE], LARGE, 1, 1)
                    : world.startReceive(new long[1], 1, LONG, 0, 2);
            completions.cancel(request);
            assertThat(await(world, request).cancelled()).isTrue();
            if (world.rank() == 0) {
                awaitSignal(world, 1);
                sendLong(world, 22, 1, 2);
            } else {
                signal(world, 0);
                assertThat(receiveLong(world, 0, 2)).isEqualTo(22);
                assertThat(world.probe(0, ANY_TAG, false, Status.FACTORY)).isNull();
            }
        });
    }

    @Test
    void aClaimedMessageIsHiddenFromOtherReceives() {
        Ranks.run(1, self -> {
            sendLong(self, 1, 0, 5);
            sendLong(self, 2, 0, 5);
            Message first = self.claim(ANY_SOURCE, 5, true);
            assertThat(receiveLong(self, 0, 5)).isEqualTo(2);
            assertThat(self.claim(ANY_SOURCE, ANY_TAG, false)).isNull();
            long[] value = new long[1];
            assertThat(first.receive(value, 1, LONG, Status.FACTORY)).isEqualTo(new Status(0, 5, 8, false));
            assertThat(value).containsExactly(1);
            assertFails(ErrorClass.REQUEST, "received already", () -> first.receive(value, 1, LONG, Status.FACTORY));
        });
    }

    @Test
    void aMessageCanBeReceivedByItsId() {
        Ranks.run(1, self -> {
            for (int i = 0; i < 3; i++) sendLong(self, 10 + i, 0, 0);
            long[] value = new long[1];
            self.receiveById(value, 1, LONG, 0, 1, Status.FACTORY);
            assertThat(List.of(value[0], receiveLong(self, 0, 0), receiveLong(self, 0, 0)))
                    .containsExactly(11L, 10L, 12L);
        });
    }

    @Test
    void brokenHintsAreErrors() {
        Ranks.run(1, self -> {
            for (Hint hint : Hint.values()) self.setHint(hint, true);
            assertFails(ErrorClass.RANK, "mpi_assert_no_any_source", () -> receiveLong(self, ANY_SOURCE, 0));
            assertFails(ErrorClass.TAG, "mpi_assert_no_any_tag", () -> receiveLong(self, 0, ANY_TAG));
            send(self, new byte[3], 3, 0, 0);
            assertFails(ErrorClass.COUNT, "mpi_assert_exact_length", () -> receiveLong(self, 0, 0));
            sendLong(self, 4, 0, 0);
            assertThat(receiveLong(self, 0, 0)).isEqualTo(4);
        });
    }

    @Test
    void wrongCallsSendNothing() {
        Ranks.run(1, self -> {
            assertFails(ErrorClass.RANK, "destination 1", () -> sendLong(self, 0, 1, 0));
            assertFails(ErrorClass.TAG, "tag -5", () -> sendLong(self, 0, 0, -5));
            assertFails(ErrorClass.BUFFER, "has 3 bytes", () -> send(self, new byte[3], 4, 0, 0));
            sendLong(self, 0, PROC_NULL, 0);
            assertThat(receive(self, new byte[1], 1, PROC_NULL, 0)).isEqualTo(new Status(PROC_NULL, ANY_TAG, 0, false));
            assertThat(self.probe(ANY_SOURCE, ANY_TAG, false, Status.FACTORY)).isNull();
        });
    }

    @Test
    void aMessageWaitsInACommunicatorThatItsReceiverHasYetToMake() {
        Ranks.run(2, world -> {
            if (world.rank() == 0) {
                long id = world.endpoint().newCommunicatorId();
                sendLong(world.endpoint().newCommunicator(id, world.group(), null), 42, 1, 0);
                sendLong(world, id, 1, 0);
            } else {
                Communicator late = world.endpoint().newCommunicator(receiveLong(world, 0, 0), world.group(), null);
                assertThat(receiveLong(late, ANY_SOURCE, 0)).isEqualTo(42);
                late.free();
                assertFails(ErrorClass.COMM, "freed", () -> receiveLong(late, 0, 0));
            }
        });
    }
}
