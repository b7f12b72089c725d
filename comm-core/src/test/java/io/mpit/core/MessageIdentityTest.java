package io.mpit.core;

import static io.mpit.core.data.Datatype.BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Piggyback;
import io.mpit.core.CoreSettings.Transports;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every protocol carries a message's id and its piggyback word, and can deliver it by that id. */
class MessageIdentityTest implements Piggyback {
    /** In one cache line, in one frame, at the eager limit and past it, copied by the kernel, and copied in halves. */
    private static final int[] SIZES = {0, 8, 40, 1_000, 8_192, 8_193, 40_000, 300_000};

    private static final List<SendMode> MODES = List.of(SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.BUFFERED);
    private static final int MESSAGES = SIZES.length * MODES.size();

    private record Id(long communicator, int sender, int receiver, long sequence) {}

    private final Map<Id, Long> words = new ConcurrentHashMap<>();

    @Override
    public long outgoing(long communicator, int peer, int tag) {
        return wordOf(peer, tag);
    }

    @Override
    public void incoming(long communicator, int sender, int receiver, long sequence, long word) {
        words.merge(new Id(communicator, sender, receiver, sequence), word, Long::sum);
    }

    @BeforeEach
    void install() {
        Piggyback.install(this);
    }

    @AfterEach
    void uninstall() {
        Piggyback.uninstall(this);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHM", "TCP"})
    void betweenRanks(Transports transport) {
        Messages.with(CoreSettings.TRANSPORTS, transport, () -> run(2));
    }

    @Test
    void overSeveralLinksThatOvertakeEachOther() {
        Messages.overUnevenLinks(() -> run(2));
    }

    @Test
    void toItself() {
        run(1);
    }

    @Test
    void withoutSingleCopyAndWithoutCredit() {
        Messages.with(CoreSettings.SINGLE_COPY, false, () -> run(2));
        Messages.with(CoreSettings.UNEXPECTED_LIMIT, 0L, () -> run(2));
    }

    private void run(int ranks) {
        words.clear();
        Ranks.run(ranks, world -> {
            world.endpoint().bufferedSends().attach(4 << 20);
            long sequence = 0;
            for (Memory memory : Memory.values()) {
                List<Request> sends = sendAll(world, memory);
                receiveBackwardsById(world, memory, sequence);
                Messages.await(world, sends.toArray(Request[]::new));
                sequence += MESSAGES;

                receiveEarly(world, memory, sequence);
                sequence += MESSAGES;
            }
            world.endpoint().bufferedSends().detach();
        });
        assertThat(words).hasSize(ranks * Memory.values().length * 2 * MESSAGES);
    }

    private static List<Request> sendAll(Communicator world, Memory memory) {
        List<Request> sends = new ArrayList<>();
        for (int tag = 0; tag < MESSAGES; tag++) {
            Object data = Memory.fill(memory.allocate(sizeOf(tag)), sizeOf(tag), tag);
            sends.add(world.startSend(data, sizeOf(tag), BYTE, peerOf(world), tag, MODES.get(tag / SIZES.length)));
        }
        return sends;
    }

    private void receiveBackwardsById(Communicator world, Memory memory, long firstSequence) {
        for (int tag = MESSAGES - 1; tag >= 0; tag--) {
            Object data = memory.allocate(sizeOf(tag));
            Status status =
                    world.receiveById(data, sizeOf(tag), BYTE, peerOf(world), firstSequence + tag, Status.FACTORY);
            assertThat(status).isEqualTo(new Status(peerOf(world), tag, sizeOf(tag), false));
            check(world, data, tag, firstSequence);
        }
    }

    /** The rank that is ahead has its receives posted before their messages come. */
    private void receiveEarly(Communicator world, Memory memory, long firstSequence) {
        Object[] data = new Object[MESSAGES];
        List<Request> requests = new ArrayList<>();
        for (int tag = 0; tag < MESSAGES; tag++) {
            data[tag] = memory.allocate(sizeOf(tag));
            requests.add(world.startReceive(data[tag], sizeOf(tag), BYTE, Communicator.ANY_SOURCE, tag));
        }
        requests.addAll(sendAll(world, memory));
        Messages.await(world, requests.toArray(Request[]::new));
        for (int tag = 0; tag < MESSAGES; tag++) {
            check(world, data[tag], tag, firstSequence);
        }
    }

    private void check(Communicator world, Object data, int tag, long firstSequence) {
        assertThat(Memory.firstWrong(data, sizeOf(tag), tag)).as("tag %d", tag).isEqualTo(-1);
        assertThat(words.get(new Id(world.id(), peerOf(world), world.rank(), firstSequence + tag)))
                .as("the word of tag %d", tag)
                .isEqualTo(wordOf(world.rank(), tag));
    }

    private static int peerOf(Communicator world) {
        return world.size() - 1 - world.rank();
    }

    private static int sizeOf(int tag) {
        return SIZES[tag % SIZES.length];
    }

    /** It uses all 64 bits. */
    private static long wordOf(int receiver, int tag) {
        return (2L * tag + receiver + 1) * 0x9E3779B97F4A7C15L;
    }
}
