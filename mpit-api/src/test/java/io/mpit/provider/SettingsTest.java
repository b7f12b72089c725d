package io.mpit.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.testing.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static final Topic TOPIC = Topic.of("settings", "");
    private static final Setting<Long> LIMIT = TOPIC.cvar("queue_limit", "").size(1);
    private static final Setting<Long> BOTH = TOPIC.cvar("both", "").integer(1);
    private static final Setting<Long> BLANK = TOPIC.cvar("blank", "").integer(1);

    /** Prints its settings. */
    public static void main(String[] arguments) {
        Settings.check();
        System.out.println(LIMIT.get() + " " + BOTH.get() + " " + BLANK.get());
    }

    @Test
    void aPropertyBeatsTheEnvironmentWhichBeatsTheDefault() {
        Command program = Command.java(List.of("-Dmpit.both=3"), SettingsTest.class)
                .env("MPIT_QUEUE_LIMIT", "64k")
                .env("MPIT_BOTH", 2)
                .env("MPIT_BLANK", "");
        assertThat(program.run().succeeded().lines()).containsExactly("65536 3 1");
    }

    @Test
    void aMisspeltNameGetsTheNearest() {
        assertThatThrownBy(() -> Settings.check(Map.of("MPIT_QUEUE_LIMT", "1")))
                .hasMessage("'MPIT_QUEUE_LIMT' is not a setting; did you mean MPIT_QUEUE_LIMIT?");
        assertThatThrownBy(() -> Settings.check(Map.of("MPIT_DIRR", "1")))
                .hasMessageEndingWith("did you mean MPIT_DIR?");
        assertThatThrownBy(() -> Settings.check("queue_limt", "1")).hasMessageEndingWith("did you mean queue_limit?");
        assertThat(Settings.check(" Queue-Limit", "1")).isEqualTo(LIMIT.cvar());
    }

    @Test
    void aBadValueIsNamedAsItWasGiven() {
        assertThatThrownBy(() -> Settings.check(Map.of("MPIT_BOTH", "many", "PATH", "/bin")))
                .hasMessage("MPIT_BOTH: both must be a whole number, not 'many'");
    }
}
