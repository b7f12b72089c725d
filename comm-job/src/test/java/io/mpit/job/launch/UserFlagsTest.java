package io.mpit.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserFlagsTest {
    @Test
    void everydayFlagsKeepOurCollectorAndTheCache() {
        UserFlags flags = new UserFlags(List.of("-Xmx2g", "-ea", "-Dmail=a@b"), Set.of("MPIT_INSTRUMENT"));

        assertThat(flags.mayChooseCollector()).isFalse();
        assertThat(flags.suitCache()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseZGC", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=5", "-XX:VMOptionsFile=a", "@flags"})
    void aFlagThatMayChooseACollectorIsNoticed(String flag) {
        assertThat(new UserFlags(List.of("-ea", flag), Set.of()).mayChooseCollector())
                .isTrue();
    }

    @Test
    void flagsInTheRanksOwnEnvironmentMayBeAnything() {
        UserFlags flags = new UserFlags(List.of(), Set.of("JDK_JAVA_OPTIONS"));

        assertThat(flags.mayChooseCollector()).isTrue();
        assertThat(flags.suitCache()).isFalse();
    }
}
