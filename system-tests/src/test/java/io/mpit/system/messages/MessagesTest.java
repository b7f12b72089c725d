package io.mpit.system.messages;

import static io.mpit.system.messages.Scenario.DISORDER;
import static io.mpit.system.messages.Scenario.DROPPED_BUFFERS;
import static io.mpit.system.messages.Scenario.FORGOTTEN_BUFFER;
import static io.mpit.system.messages.Scenario.FULL_QUEUE;
import static io.mpit.system.messages.Scenario.LARGEST;
import static io.mpit.system.messages.Scenario.LARGE_FLOOD;
import static io.mpit.system.messages.Scenario.NO_PORT;
import static io.mpit.system.messages.Scenario.NUMBERED;
import static io.mpit.system.messages.Scenario.OVER_2_GIB;
import static io.mpit.system.messages.Scenario.REVERSED;
import static io.mpit.system.messages.Scenario.SIZES;
import static io.mpit.system.messages.Scenario.SMALL_FLOOD;
import static io.mpit.system.messages.Scenario.STRANGERS;
import static io.mpit.system.messages.Scenario.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final MpitCommand mpit;

    MessagesTest(@TempDir Path folder) {
        mpit = new MpitCommand(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void twoRanksKeepMessagesWholeAndInOrder(String transport) {
        Scenario port = transport.equals("tcp") ? STRANGERS : NO_PORT;
        Scenario[] all = {port, SIZES, LARGEST, NUMBERED, THREADS, REVERSED, FULL_QUEUE, FORGOTTEN_BUFFER};

        assertPasses(job(2, List.of(over(transport), "-Xmx256m"), all), transport, all);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void threeRanksKeepMessagesWholeAndFloodsUnderTheBound(String transport) {
        Scenario[] all = {SMALL_FLOOD, LARGE_FLOOD, SIZES, LARGEST};

        assertPasses(job(3, List.of(over(transport), "-Xmx128m"), all), transport, all);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void eightRanksKeepMessagesWhole(String transport) {
        assertPasses(
                job(8, List.of(over(transport), "-Xmx128m", QUICK_START), SIZES, LARGEST), transport, SIZES, LARGEST);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 13})
    void messagesKeepTheirOrderOverLinksWithSeededDelays(int links) {
        List<String> settings = List.of("--set=comm_tcp_links=" + links, "--set=comm_tcp_delay_seed=" + links);

        assertPasses(job(2, List.of(over("tcp"), settings, "-Xmx64m", QUICK_START), DISORDER), "tcp", DISORDER);
    }

    @Test
    void buffersThatAreDroppedComeBack() {
        assertThat(job(1, List.of("-Xmx64m"), DROPPED_BUFFERS).run().succeeded().lines())
                .startsWith(DROPPED_BUFFERS.name());
    }

    /** It needs 5 GiB of memory. */
    @EnabledIfSystemProperty(named = "huge", matches = "true")
    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void aMessageMayBeLongerThanTwoGibibytes(String transport) {
        assertPasses(job(2, List.of(over(transport), "-Xmx2300m", "-XX:+UseG1GC"), OVER_2_GIB), transport, OVER_2_GIB);
    }

    /** Shared memory is what ranks on one machine choose by themselves. */
    private static List<String> over(String transport) {
        return transport.equals("tcp") ? List.of("--set=comm_transports=tcp") : List.of();
    }

    private Command job(int ranks, List<?> options, Scenario... scenarios) {
        return mpit.run(ranks, options, Scenario.class, (Object[]) scenarios);
    }

    private static void assertPasses(Command job, String transport, Scenario... scenarios) {
        Result result = job.run().succeeded();

        assertThat(result.err()).isEmpty();
        assertThat(result.lines())
                .startsWith(Stream.of(scenarios).map(Enum::name).toArray(String[]::new));
        assertThat(result.lines().getLast()).matches("(\\d+=" + transport + " ?)+");
    }
}
