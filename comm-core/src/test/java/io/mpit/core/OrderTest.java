package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Communicator.ANY_TAG;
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

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages keep their order, and keep moving, whatever fills up and however many threads call. */
class OrderTest {
    @Test
    void seventyThousandMessagesOfMixedSizesArriveInOrder() {
        Ranks.run(2, world -> {
            Random sizes = new Random(1);
            long[] data = new long[4000];
            for (int i = 0; i < 70_000; i++) {
                int count = 1 + (sizes.nextInt(50) == 0 ? sizes.nextInt(data.length) : sizes.nextInt(12));
                if (world.rank() == 0) {
                    data[count - 1] = i;
                    world.send(data, count, LONG, 1, i % 3, SendMode.STANDARD);
                } else {
                    long bytes = world.receive(data, data.length, LONG, ANY_SOURCE, ANY_TAG, Status.FACTORY)
                            .bytes();
                    assertThat(List.of(bytes, data[count - 1])).isEqualTo(List.of(8L * count, (long) i));
                }
            }
        });
    }

    @Test
    void aReplyGetsThroughAFullQueue() {
        Ranks.run(2, world -> {
            int large = 1 << 20;
            Object memory = Memory.ARRAY.allocate(large);
            Request[] flood = new Request[5_000];
            if (world.rank() == 1) {
                for (int i = 0; i < flood.length; i++) flood[i] = startSend(world, new byte[1000], 1000, 0, 1);
                receive(world, memory, large, 0, 2);
                assertThat(Memory.firstWrong(memory, large, 3)).isEqualTo(-1);
                await(world, flood);
            } else {
                send(world, Memory.fill(memory, large, 3), large, 1, 2);
                for (int i = 0; i < flood.length; i++) receive(world, memory, 1000, 1, 1);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 64 << 10, 32 << 20})
    void sendsThatAreReceivedInReverseFinishUnderAnyBound(long bound) {
        Messages.with(
                CoreSettings.UNEXPECTED_LIMIT,
                bound,
                () -> Ranks.run(2, world -> {
                    Request[] sends = new Request[20_000];
                    if (world.rank() == 0) {
                        for (int i = 0; i < sends.length; i++) {
                            sends[i] = world.startSend(new long[] {i}, 1, LONG, 1, i, SendMode.STANDARD);
                        }
                        signal(world, 1);
                        await(world, sends);
                    } else {
                        awaitSignal(world, 0);
                        for (int i = sends.length - 1; i >= 0; i--) {
                            assertThat(receiveLong(world, 0, i)).isEqualTo(i);
                        }
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachOfManyThreadsGetsItsOwnMessagesInOrder(boolean virtual) {
        Ranks.run(2, world -> {
            Thread.Builder threads =
                    virtual ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
            List<CompletableFuture<Void>> running = new ArrayList<>();
            for (int thread = 0; thread < (virtual ? 200 : 8); thread++) {
                int tag = thread;
                running.add(CompletableFuture.runAsync(() -> exchange(world, tag, virtual ? 10 : 200), threads::start));
            }
            running.forEach(CompletableFuture::join);
        });
    }

    @Test
    void aBlockedThreadLetsOthersSendAndIsNotInterrupted() {
        Ranks.run(2, world -> {
            if (world.rank() == 1) {
                sendLong(world, receiveLong(world, 0, 0) + 1, 0, 1);
                return;
            }
            CompletableFuture<Void> blocked = Ranks.inThread(() -> {
                Thread.currentThread().interrupt();
                assertThat(receiveLong(world, 1, 1)).isEqualTo(6);
                assertThat(Thread.interrupted()).isTrue();
            });
            Observer.awaitSleeper(0);
            sendLong(world, 5, 1, 0);
            blocked.join();
        });
    }

    private static void exchange(Communicator world, int tag, int rounds) {
        Random sizes = new Random(tag);
        Memory kind = List.of(Memory.values()).get(tag % Memory.values().length);
        Object out = kind.allocate(300_000);
        Object in = kind.allocate(300_000);
        int peer = 1 - world.rank();
        for (int round = 0; round < rounds; round++) {
            int size = sizes.nextInt(sizes.nextInt(8) == 0 ? 300_000 : 200);
            Memory.fill(out, size, tag * 1000L + round);
            world.sendReceive(out, size, BYTE, peer, tag, in, size, BYTE, ANY_SOURCE, tag, Status.FACTORY);
            assertThat(Memory.firstWrong(in, size, tag * 1000L + round)).isEqualTo(-1);
        }
    }
}
