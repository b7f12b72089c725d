package io.mpit.system.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void namesTheSlowRankAndItsCommandsWorkAsPrinted(@TempDir Path folder) {
        MpitCommand mpit = new MpitCommand(folder);
        Path output = folder.resolve("it's a demo");

        Result demo = mpit.command("demo", "-o", output).run().succeeded();

        assertThat(demo.out())
                .startsWith("The answer agrees with a serial run")
                .contains("Rank 2 held the others up", "HaloSolver.java:")
                .containsPattern("(?m)^ +2( +[\\d.]+ [mun]?s +\\d+%){3}  [#+.]{30}$")
                .containsPattern("(?m)^ +0 +300 +4.58 MiB +300 +4.58 MiB +rank \\d: ");
        assertThat(demo.errLines()).hasSize(1);
        assertThat(output.resolve("report.html")).isNotEmptyFile();

        List<String> next = demo.lines()
                .subList(demo.lines().indexOf("Try next") + 2, demo.lines().size());
        // A small plate keeps this short.
        String script = String.join("\n", next).replace("HaloSolver 2000 300", "HaloSolver 64 10");
        assertThat(mpit.adopt(Command.of("sh", "-ec", script)).run().succeeded().out())
                .containsSubsequence("Calls to the library", "solver_check ok", "A VS B", "comm_eager_limit");
    }
}
