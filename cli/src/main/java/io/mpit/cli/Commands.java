package io.mpit.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;

/** The subcommands, in the order of the help. */
final class Commands {
    private Commands() {}

    private static Map<String, Class<?>> byName() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand.class);
        commands.put("run", RunCommand.class);
        commands.put("java", JavaCommand.class);
        commands.put("javac", JavacCommand.class);
        commands.put("classpath", ClasspathCommand.class);

        // Jobs that are running, or have died.
        commands.put("ps", PsCommand.class);
        commands.put("top", TopCommand.class);
        commands.put("queues", QueuesCommand.class);
        commands.put("vars", VarsCommand.class);
        commands.put("get", GetCommand.class);
        commands.put("set", SetCommand.class);
        commands.put("snapshot", SnapshotCommand.class);
        commands.put("serve", ServeCommand.class);

        // Profiles and traces.
        commands.put("report", ReportCommand.class);
        commands.put("export", ExportCommand.class);

        // The command itself.
        commands.put("prepare", PrepareCommand.class);
        commands.put("help", HelpCommand.class);
        commands.put("completion", CompletionCommand.class);
        return commands;
    }

    /** The whole command. */
    static CommandLine all() {
        return of(byName());
    }

    /** As much of it as a call needs: reading every subcommand's annotations would slow the start of each. */
    static CommandLine forCall(String... arguments) {
        String name = arguments.length == 0 ? "" : arguments[0];
        Class<?> command = byName().get(name);
        boolean needsAll = command == null || name.equals("help") || name.equals("completion");
        return needsAll ? all() : of(Map.of(name, command));
    }

    private static CommandLine of(Map<String, Class<?>> commands) {
        CommandLine root = new CommandLine(new Main());
        for (Map.Entry<String, Class<?>> command : commands.entrySet()) {
            root.addSubcommand(command.getKey(), new CommandLine(command.getValue()));
        }
        return root.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler(Failures::wrongCall)
                .setExecutionExceptionHandler(Failures::failure);
    }
}
