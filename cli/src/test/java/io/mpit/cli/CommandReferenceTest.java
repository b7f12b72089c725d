package io.mpit.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code docs/commands.md} is made from the commands' own help. */
class CommandReferenceTest {
    private static final String HEAD = """
            # Commands

            <!-- Generated from the commands' help by: mvn test -pl cli -am -Dtest=CommandReferenceTest -Dupdate -->

            Results go to standard output, and all else to standard error. The exit status is 0 for success, 1 for a failure and
            2 for a wrong call, unless a command says otherwise. Every command takes `--help`.

            | Command | Does |
            |---|---|
            """;

    @Test
    void theReferenceIsCurrent() throws IOException {
        Collection<CommandLine> commands = Commands.all().getSubcommands().values();
        String reference = HEAD
                + commands.stream()
                        .map(command -> summary(command.getCommandSpec()))
                        .collect(joining())
                + commands.stream().map(CommandReferenceTest::section).collect(joining());
        Path page = Build.root().resolve("docs/commands.md");
        if (Boolean.getBoolean("update")) Files.writeString(page, reference);

        assertThat(page).as("the reference, which -Dupdate rewrites").hasContent(reference);
    }

    private static String summary(CommandSpec command) {
        String name = command.name();
        return "| [`" + name + "`](#mpit-" + name + ") | "
                + prose(command.usageMessage().description()[0]) + " |\n";
    }

    private static String section(CommandLine line) {
        CommandSpec command = line.getCommandSpec();
        String synopsis = line.setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .getHelp()
                .synopsis(0);
        String rows = Stream.<ArgSpec>concat(command.positionalParameters().stream(), command.options().stream())
                .filter(argument -> !argument.hidden() && !argument.inherited())
                .map(argument -> "| " + label(argument) + " | " + prose(argument.description()) + " |\n")
                .collect(joining());
        return "\n## mpit " + command.name() + "\n\n```text\n" + synopsis + "```\n\n"
                + prose(command.usageMessage().description()) + "\n"
                + (rows.isEmpty() ? "" : "\n| Argument | Meaning |\n|---|---|\n" + rows);
    }

    private static String label(ArgSpec argument) {
        String value = argument.arity().max() == 0 ? "" : argument.paramLabel();
        String names = argument instanceof OptionSpec option ? String.join(", ", option.names()) : "";
        return "`" + (names + " " + value).strip().replace("|", "\\|") + "`";
    }

    /** Help quotes with apostrophes what Markdown sets as code. */
    private static String prose(String... lines) {
        return String.join(" ", lines)
                .replace("%n", " ")
                .replace("%%", "%")
                .replaceAll("(?<![\\w'])'([^']+)'(?!\\w)", "`$1`")
                .replace("|", "\\|");
    }
}
