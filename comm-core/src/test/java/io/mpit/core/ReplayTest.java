package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Messages.receiveLong;
import static io.mpit.core.Messages.sendLong;
import static io.mpit.core.data.Datatype.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.job.JobException;
import io.mpit.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @TempDir
    Path folder;

    private void record(Runnable job) {
        Messages.with(CoreSettings.RECORD_DIR, folder.toString(), job);
    }

    private void replay(Runnable job) {
        Messages.with(CoreSettings.REPLAY_DIR, folder.toString(), job);
    }

    @Test
    void twentyReplaysSeeWhatTheRecordedRunSaw() {
        List<String> recorded = new ArrayList<>();
        record(() -> recorded.addAll(RacyProgram.run()));

        assertThat(RacyProgram.run()).as("a run that is no replay").isNotEqualTo(recorded);
        for (int i = 0; i < 20; i++) {
            replay(() -> assertThat(RacyProgram.run()).isEqualTo(recorded));
        }
    }

    @Test
    void aRunOverUnevenLinksIsRepeatedOnSharedMemory() {
        List<String> recorded = new ArrayList<>();
        Messages.overUnevenLinks(() -> record(() -> recorded.addAll(RacyProgram.run())));
        replay(() -> assertThat(RacyProgram.run()).isEqualTo(recorded));
        Messages.overUnevenLinks(
                () -> replay(() -> assertThat(RacyProgram.run()).isEqualTo(recorded)));
    }

    @Test
    void aReplayThatIsRecordedCanBeReplayed(@TempDir Path second) {
        record(() -> order(2));

        Messages.with(CoreSettings.RECORD_DIR, second.toString(), () -> replay(() -> order(1)));

        Messages.with(
                CoreSettings.REPLAY_DIR,
                second.toString(),
                () -> assertThat(order(1)).containsExactly(2L, 1L));
    }

    @Test
    void aRecordInFormatOneIsStillRead() {
        folder = Build.root().resolve("comm-core/src/test/resources/choices-format-1");

        replay(() -> assertThat(order(1)).containsExactly(2L, 1L));
    }

    @Test
    void aReceiveThatMatchesLongAfterItWasPostedGetsItsMessage() {
        record(() -> assertThat(listenerHears(2)).isEqualTo(2));

        replay(() -> assertThat(listenerHears(1)).isEqualTo(2));
    }

    @Test
    void aRankThatDepartsSaysHowAlthoughItMakesNoChoice() {
        record(() -> Ranks.run(2, world -> exchange(world, 7)));

        assertThat(departureOf(world -> exchange(world, 8)))
                .contains("departs from the record on rank 1, in its call 1")
                .endsWith("it calls a send to rank 0 with tag 8, where the record has a send to rank 0 with tag 7");
        assertThat(departureOf(world -> {
                    if (world.rank() == 0) {
                        exchange(world, 7);
                    }
                }))
                .endsWith("it calls Finalize, where the record has a send to rank 0 with tag 7");
        assertThat(departureOf(world -> {
                    exchange(world, 7);
                    if (world.rank() == 0) {
                        world.enterCollective(Operation.BCAST, 1, 0).leave();
                    }
                }))
                .endsWith("it calls the collective bcast with root 1, where the record has Finalize");
    }

    @Test
    void aRunOfSeveralThreadsIsRefused() {
        record(() -> Ranks.run(1, world -> {
            sendLong(world, 0, 0, 0);
            Ranks.inThread(() -> receiveLong(world, 0, 0)).join();
        }));

        assertThatThrownBy(() -> replay(() -> Ranks.run(1, _ -> {}))).hasMessageContaining("several threads");
    }

    @Test
    void aRunThatNeverFinalizedIsRepeatedAndThenGoesOn() {
        record(() -> Ranks.run(3, world -> {
            inOrder(world, 2, new ArrayList<>());
            if (world.rank() == 0) {
                Ranks.kill(world);
            }
        }));

        List<Long> heard = new ArrayList<>();
        replay(() -> Ranks.run(3, world -> {
            inOrder(world, 1, heard);
            if (world.rank() == 0) {
                sendLong(world, 0, 0, 0);
                heard.add(receiveLong(world, ANY_SOURCE, 0));
            }
        }));

        assertThat(heard).containsExactly(2L, 1L, 0L);
    }

    @Test
    void noChangedByteIsReplayedAsIfItWereRight() throws IOException {
        record(() -> Ranks.run(1, ReplayTest::talkToItself));
        Path file = ChoiceLog.file(folder, 0);
        byte[] sound = Files.readAllBytes(file);

        for (int at = 0; at < sound.length; at++) {
            byte[] damaged = sound.clone();
            damaged[at] ^= (byte) 0x80;
            Files.write(file, Arrays.copyOf(damaged, sound.length + 128));

            assertThatThrownBy(() -> replay(() -> Ranks.run(1, ReplayTest::talkToItself)))
                    .as("byte %d", at)
                    .hasMessageContaining("cannot replay: " + file);
        }
    }

    private static void talkToItself(Communicator world) {
        sendLong(world, 5, 0, 0);
        assertThat(receiveLong(world, ANY_SOURCE, 0)).isEqualTo(5);
    }

    private static void exchange(Communicator world, int tag) {
        if (world.rank() == 1) {
            sendLong(world, 0, 0, tag);
        } else {
            receiveLong(world, ANY_SOURCE, Communicator.ANY_TAG);
        }
    }

    private String departureOf(Ranks.Body body) {
        List<String> departures = new CopyOnWriteArrayList<>();
        Runnable job = () -> Ranks.run(2, world -> {
            try {
                body.run(world);
                world.endpoint().close();
            } catch (JobException e) {
                departures.add(e.getMessage());
                throw e;
            }
        });
        assertThatThrownBy(() -> replay(job)).isNotNull();
        return departures.getFirst();
    }

    /** The senders that two wildcard receives find. */
    private static List<Long> order(int first) {
        List<Long> heard = new ArrayList<>();
        Ranks.run(3, world -> inOrder(world, first, heard));
        return heard;
    }

    /** One worker's message reaches rank 0 before the other's is sent, yet all calls are the same either way. */
    private static void inOrder(Communicator world, int first, List<Long> heard) {
        sendInOrder(world, first);
        if (world.rank() == 0) {
            heard.add(receiveLong(world, ANY_SOURCE, 0));
            heard.add(receiveLong(world, ANY_SOURCE, 0));
        }
    }

    /** It orders the workers over the collectives' channel, whose messages are not recorded. */
    private static void sendInOrder(Communicator world, int first) {
        int rank = world.rank();
        if (rank == 0) {
            hear(world, first);
            tell(world, 3 - first);
            hear(world, 3 - first);
            return;
        }
        if (rank != first) {
            hear(world, 0);
        }
        sendLong(world, rank, 0, 0);
        tell(world, 0);
    }

    private static void tell(Communicator world, int rank) {
        Send send = new Send();
        send.payload().bind(new long[0], 0, 0, LONG);
        world.collectiveChannel().start(send, rank, 0);
        Messages.await(world, send);
    }

    private static void hear(Communicator world, int rank) {
        Receive receive = new Receive();
        receive.payload().bind(new long[0], 0, 0, LONG);
        world.collectiveChannel().start(receive, rank, 0, false);
        Messages.await(world, receive);
    }

    private static long listenerHears(int first) {
        long[] heard = new long[1];
        Ranks.run(3, world -> {
            if (world.rank() != 0) {
                hear(world, 0);
                sendInOrder(world, first);
                return;
            }
            Request listener = world.startReceive(heard, 1, LONG, ANY_SOURCE, 0);
            for (int i = 0; i < 20_000; i++) {
                sendLong(world, i, 0, 1);
                assertThat(receiveLong(world, ANY_SOURCE, 1)).isEqualTo(i);
            }
            tell(world, 1);
            tell(world, 2);
            sendInOrder(world, first);
            Messages.await(world, listener);
            receiveLong(world, ANY_SOURCE, 0);
        });
        return heard[0];
    }
}
