package io.mpit.provider;

import io.mpit.Scope;

/** The settings of the tool interface itself. */
public final class Builtins implements Provider {
    /** The category of the tool interface's own variables. */
    public static final Topic TOOLS = Topic.of("tools", "What is measured, and the tools that watch it.");

    public static final Setting<Instrument> INSTRUMENT = TOOLS.cvar(
                    "instrument",
                    "What is measured when no tool asks: off (only levels and states), counters, or full (timers and"
                            + " histograms as well).")
            .choice(Instrument.COUNTERS);

    static final Setting<String> TOOL_CLASSES = TOOLS.cvar(
                    "tools", "Classes that implement io.mpit.Tool, separated by commas. The same on all ranks.")
            .scope(Scope.ALL_EQ)
            .text("");

    static final Setting<String> TOOL_OPTIONS = TOOLS.cvar(
                    "tool_options", "Options for the tools: name=value pairs, separated by commas.")
            .text("");

    static final Emitter PROFILE_CONTROL = Topic.of("program", "What the program says about itself.")
            .event("profile_control", "The program called pControl: level 0 pauses recording, any other resumes it.")
            .fields("level");

    static {
        Instrumentation.setLevel(INSTRUMENT.get());
        INSTRUMENT.onWrite(Instrumentation::setLevel);
    }

    /** Calling this initialises the class, which puts {@code instrument} in force. */
    static void load() {}
}
