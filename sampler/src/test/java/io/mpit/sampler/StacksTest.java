package io.mpit.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StacksTest {
    @Test
    void aPackageBelowMpiIsThePrograms() {
        assertThat(entryOf("io.mpit.core.Waiting", "mpi.Comm", "mpi.examples.Ring"))
                .isEqualTo(1);
        assertThat(entryOf("mpi.examples.Ring")).isEqualTo(-1);
    }

    @Test
    void aCallbackCountsAsPartOfTheOutermostCall() {
        assertThat(entryOf("mpi.Comm", "org.acme.Sum", "mpi.Comm", "org.acme.Main"))
                .isEqualTo(2);
    }

    private static int entryOf(String... innermostFirst) {
        return Stacks.libraryEntry(Stream.of(innermostFirst)
                .map(type -> new StackTraceElement(type, "run", null, 1))
                .toArray(StackTraceElement[]::new));
    }
}
