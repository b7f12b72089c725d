package io.mpit.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** {@code mpit help}. Picocli's own cannot inherit {@code --help}, as every other command does. */
@Command(name = "help", description = "Describes a command.")
final class HelpCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "By default, mpit itself.")
    private @Nullable String name;

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        CommandLine command = name == null ? root : root.getSubcommands().get(name);
        if (command == null) throw new UnmatchedArgumentException(root, List.of(String.valueOf(name)));
        command.usage(root.getOut());
    }
}
