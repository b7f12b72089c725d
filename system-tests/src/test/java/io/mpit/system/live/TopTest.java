package io.mpit.system.live;

import static io.mpit.system.live.Ranks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mpit top} on a job whose rank 0 keeps the others waiting. */
class TopTest {
    private static final String REMARK = "rank 0 sets the pace";

    @TempDir
    static Path folder;

    private static MpitCommand mpit;
    private static Running job;

    @BeforeAll
    static void startJob() {
        mpit = new MpitCommand(folder);
        job = mpit.run(3, List.of("--job", "slow", Ranks.SMALL), Stuck.class, "slow")
                .start();
        Ranks.of(job, 3);
    }

    @AfterAll
    static void endJob() {
        job.close();
    }

    @Test
    void inAPipeItPrintsPlainLines() {
        eventually()
                .untilAsserted(() -> assertThat(top("-n", 1).lines())
                        .anyMatch(line -> line.matches(" +0 +\\d+ +computing +- +0% +- .*"))
                        .anyMatch(line -> line.matches(" +1 +\\d+ +waiting +recv +100% +0 .*"))
                        .anyMatch(line -> line.startsWith(REMARK)));
    }

    @Test
    void eachSampleIsALineOfJson() {
        eventually().untilAsserted(() -> {
            List<String> samples = top("-n", 2, "--json").lines();
            assertThat(samples).hasSize(2);
            JsonNode ranks = new ObjectMapper().readTree(samples.getLast()).get("ranks");
            assertThat(ranks.at("/1/waitShares/message").asDouble()).isEqualTo(1);
            assertThat(ranks.at("/2/waitShares/collective").asDouble()).isEqualTo(1);
        });
    }

    @Test
    void onATerminalItFitsTheWindowObeysKeysAndLeavesTheScreenAsItWas() {
        String session = "echo before; \"$0\" top -d 0.2; echo \"status $?\"; exec cat";
        tmux("new-session", "-d", "-x", 140, "-y", 20, "sh", "-c", session, MpitCommand.script());
        try {
            assertThat(screenOnceItShows(REMARK))
                    .contains("HEAP", "\u25a0", "\u25a1")
                    .doesNotContain("before", "WARNING");

            tmux("resize-window", "-x", 60, "-y", 20);
            eventually()
                    .untilAsserted(() -> assertThat(screenOnceItShows("q quit"))
                            .contains("STATE", "WAIT")
                            .doesNotContain("HEAP"));
            tmux("send-keys", "s");
            screenOnceItShows("sort: busiest");
            tmux("send-keys", "q");
            assertThat(screenOnceItShows("status 0").strip()).isEqualTo("before\nstatus 0");
        } finally {
            tmux("kill-server");
        }
    }

    private static Result top(Object... options) {
        return mpit.command("top", "-d", "200ms", List.of(options)).run().succeeded();
    }

    private static String screenOnceItShows(String text) {
        return eventually().until(() -> tmux("capture-pane", "-p"), screen -> screen.contains(text));
    }

    private static String tmux(Object... arguments) {
        Command command = Command.of(
                Programs.require("tmux"), "-u", "-f", "/dev/null", "-S", folder.resolve("tmux"), List.of(arguments));
        return mpit.adopt(command).env("LC_ALL", "C.UTF-8").run().succeeded().out();
    }
}
