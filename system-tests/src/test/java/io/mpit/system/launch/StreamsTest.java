package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private final MpitCommand mpit;

    StreamsTest(@TempDir Path temporary) {
        mpit = new MpitCommand(temporary);
    }

    @Test
    void aLineWrittenInHalvesGetsOneTag() {
        Result result = mpit.run(2, List.of("--tag-output"), Streams.class, "halves")
                .run()
                .succeeded();

        assertThat(result.lines()).containsExactlyInAnyOrder("[1,0]<stdout>:ABCD", "[1,1]<stdout>:ABCD");
        assertThat(result.errLines()).containsExactlyInAnyOrder("[1,0]<stderr>:unfinished", "[1,1]<stderr>:unfinished");
    }

    @Test
    void longLinesStayWholeWhenBothStreamsShareAPipe() {
        Result result = mpit.run(3, Streams.class, "flood")
                .under("sh", "-c", "exec \"$@\" 2>&1", "sh")
                .run()
                .succeeded();

        List<String> expected = IntStream.range(0, 3 * Streams.LINES)
                .mapToObj(i -> Streams.line(i % 3, i / 3))
                .sorted()
                .toList();
        assertThat(result.lines().stream().sorted().toList().equals(expected)).isTrue();
    }

    @Test
    void rankZeroAloneReadsAllOfTheInput() {
        byte[] input = new byte[1 << 20];
        new Random(1).nextBytes(input);
        CRC32 sum = new CRC32();
        sum.update(input);

        Result result = mpit.run(2, Streams.class, "input").input(input).run().succeeded();

        assertThat(result.lines()).containsExactlyInAnyOrder("0 read 1048576 " + sum.getValue(), "1 read 0 0");
    }

    @Test
    void theJobEndsQuietlyWhenItsReaderHasHadEnough() {
        Result result = mpit.run(2, Streams.class, "endless")
                .under("sh", "-c", "\"$@\" | head -n 1", "sh")
                .run();

        assertThat(result.lines()).containsExactly("more");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void outputThatCannotBeWrittenFailsTheJob() {
        Programs.requireThat(Files.exists(Path.of("/dev/full")), "/dev/full");

        Result result = mpit.run(1, Exchange.class)
                .under("sh", "-c", "exec \"$@\" >/dev/full", "sh")
                .run()
                .exitedWith(1);

        assertThat(result.err()).contains("cannot write the job's output: No space left on device");
    }
}
