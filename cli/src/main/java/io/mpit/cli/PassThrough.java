package io.mpit.cli;

import java.util.List;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** Makes a command leave its words alone from the first that is not an option of its own: they are another program's. */
class PassThrough implements IModelTransformer {
    static List<String> words(CommandSpec command) {
        return command.commandLine().getUnmatchedArguments();
    }

    @Override
    public CommandSpec transform(CommandSpec command) {
        command.parser()
                .unmatchedArgumentsAllowed(true)
                .stopAtUnmatched(true)
                .stopAtPositional(true)
                .posixClusteredShortOptionsAllowed(false)
                .overwrittenOptionsAllowed(true);
        return command;
    }
}
