package io.mpit.sampler.jfr;

import io.mpit.Scope;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;

/** The variable of {@link JfrTool}. It stands apart so that declaring it loads nothing of the Flight Recorder. */
public final class JfrSettings implements Provider {
    static final Setting<String> DIRECTORY = Topic.of("trace", "Recording every event in a file.")
            .cvar(
                    "jfr_dir",
                    "Where the Flight Recorder tool saves each rank's recording. If empty, it starts none, and its events"
                            + " go to those that you start.")
            .scope(Scope.READONLY)
            .text("");

    /** For {@link java.util.ServiceLoader}. */
    public JfrSettings() {}
}
