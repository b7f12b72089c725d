package io.mpit.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set cvars in the ranks. */
final class SettingOptions implements LaunchOption {
    @Option(
            names = "--instrument",
            paramLabel = "LEVEL",
            description = "What to measure: off, counters (the default), or full for timers and histograms as well.")
    private @Nullable String instrument;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "Sets a control variable on every rank; 'mpit vars' lists them. Repeatable.")
    private final List<String> settings = new ArrayList<>();

    @Option(
            names = "--tool",
            paramLabel = "CLASS",
            description = "Loads an io.mpit.Tool from the class path in every rank. Repeatable.")
    private final List<String> tools = new ArrayList<>();

    @Override
    public void apply(Launch launch) {
        for (String tool : tools) launch.addTools(tool);
        if (instrument != null) launch.set("instrument", instrument);
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) throw new IllegalArgumentException("--set takes NAME=VALUE, not '" + setting + "'");
            launch.set(parts[0], parts[1]);
        }
    }
}
