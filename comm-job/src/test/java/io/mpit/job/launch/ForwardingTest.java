package io.mpit.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ForwardingTest {
    @Property(seed = "1", tries = 300)
    void eachLineGetsOneTagHoweverItArrives(
            @ForAll @Size(max = 8) List<@Chars({'a', 'é', '\n'}) @StringLength(max = 6) String> writes) {
        List<InputStream> pieces = writes.stream().map(ForwardingTest::stream).toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream in = new SequenceInputStream(Collections.enumeration(pieces));

        new LineForwarder(in, sink(out), "tag:", false).run();

        assertThat(out.toString(UTF_8)).isEqualTo(String.join("", writes).replaceAll("(?m)^", "tag:"));
    }

    @Test
    void anUnfinishedLineIsEndedOnlyWhenAnotherRankWrites() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        OutputSink sink = sink(out);

        new LineForwarder(stream("one"), sink, "", false).run();
        new LineForwarder(stream("two"), sink, "", false).run();

        assertThat(out.toString(UTF_8)).isEqualTo("one\ntwo");
    }

    @Test
    void aLinePastTheLimitLosesNothing() {
        String line = "x".repeat(2 * LineForwarder.MAX_LINE_BYTES + 1) + "\n";
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new LineForwarder(stream(line), sink(out), "tag:", false).run();

        assertThat(out.toString(UTF_8).equals("tag:" + line)).isTrue();
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static OutputSink sink(ByteArrayOutputStream out) {
        return new OutputSink(out, new Object(), failure -> {
            throw new UncheckedIOException(failure);
        });
    }
}
