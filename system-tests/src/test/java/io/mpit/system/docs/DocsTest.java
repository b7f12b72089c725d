package io.mpit.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. {@code docs/contributing.md} says how pages are written for it. */
class DocsTest {
    private static final String PRELUDE = """
            set -eE
            trap 'echo "failed in the block at line $block: $BASH_COMMAND" >&2' ERR
            trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
            start_job() {
              [ -z "${solver-}" ] || return 0
              : >solver.log
              mpit run -n 4 --job solver -cp classes Solver endless >solver.log &
              solver=$!
              until grep -q sum solver.log; do kill -0 $solver; sleep 0.05; done
            }
            end_job() {
              if [ -n "${solver-}" ]; then kill $solver; wait $solver || true; fi
              solver=
            }
            """;
    private static final Pattern CALL = Pattern.compile("(?m)(?:^|[`/ (])mpit ([a-z]+)((?: [^`|#&;\\n]*)?)");
    private static final Pattern CODE = Pattern.compile("(?s)```sh\\n.*?```|(?<!`)`[^`\\n]+`");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Build.root().resolve("docs"));
                Stream<Path> top = Files.list(Build.root())) {
            return Stream.concat(top, docs)
                    .map(file -> Build.root().relativize(file).toString())
                    .filter(name -> name.endsWith(".md") && name.endsWith(System.getProperty("docs", "")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsCodeCompilesAndItsCommandsRun(String page, @TempDir Path folder) throws IOException {
        List<Block> blocks = Block.allIn(Files.readAllLines(Build.root().resolve(page)));
        JavaBlocks.compile(blocks, folder);
        Files.createSymbolicLink(folder.resolve("mpit"), MpitCommand.script());
        for (String name : List.of("examples", "shims", "docs")) {
            Files.createSymbolicLink(folder.resolve(name), Build.root().resolve(name));
        }
        String path = MpitCommand.script().getParent() + ":"
                + Build.jdkProgram("java").getParent();

        new MpitCommand(folder)
                .adopt(Command.of(
                        Programs.require("bash"), Files.writeString(folder.resolve("page.sh"), script(blocks))))
                .env("PATH", path + ":" + System.getenv("PATH"))
                .in(folder)
                .run()
                .succeeded();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theCommandsAndOptionsThatItNamesExist(String page) throws IOException {
        String reference = Files.readString(Build.root().resolve("docs/commands.md"));
        String text = Files.readString(Build.root().resolve(page));
        for (MatchResult call : CODE.matcher(text)
                .results()
                .flatMap(code ->
                        CALL.matcher(code.group().replaceAll(" #.*", "")).results())
                .toList()) {
            String[] around = reference.split("## mpit " + call.group(1) + "\n", 2);
            assertThat(around)
                    .as("%s names the command in '%s'", page, call.group())
                    .hasSize(2);
            String section = around[1].split("\n## ", 2)[0] + " --help";
            for (String word : call.group(2).split("[ =\\[\\]]", -1)) {
                if (call.group(1).equals("javac") || word.matches("-cp|-jar|java|.*\\.java|-X.*|-p")) break;
                if (word.matches("--\\w.*")) {
                    assertThat(section).as("%s: %s", page, call.group()).contains(word);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsLinksLeadToFiles(String page) throws IOException {
        Path file = Build.root().resolve(page);
        String prose = CODE.matcher(Files.readString(file)).replaceAll("");

        assertThat(LINK.matcher(prose).results().map(link -> file.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    private static String script(List<Block> blocks) {
        StringBuilder script = new StringBuilder(PRELUDE);
        for (Block block : blocks) {
            if (!block.runsAs("sh")) continue;
            script.append("block=").append(block.line()).append('\n');
            script.append(block.notes().containsKey("with a job") ? "start_job\n" : "end_job\n");
            script.append(block.note("before")).append('\n');
            if (block.note("status").isEmpty()) {
                script.append(block.text());
            } else {
                script.append("status=0; {\n").append(block.text()).append("} || status=$?\n");
                script.append("[ $status = ").append(block.note("status")).append(" ]\n");
            }
        }
        return script.toString();
    }
}
