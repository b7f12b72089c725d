package io.mpit.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code mpit completion}. */
@Command(
        name = "completion",
        description = {"Prints the completion script for bash and zsh.", "Load it with 'source <(mpit completion)'."})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        System.out.println(AutoComplete.bash("mpit", spec.root().commandLine()));
    }
}
