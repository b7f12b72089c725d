package io.mpit.sampler.profile;

import io.mpit.Scope;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import java.time.Duration;

/** The cvars of {@link ProfileTool}. */
public final class ProfileSettings implements Provider {
    private static final Topic PROFILE = Topic.of("profile", "The profiler that --profile loads.");

    static final Setting<String> DIRECTORY = PROFILE.cvar(
                    "profile_dir", "The folder that each rank writes its profile to. --profile sets it.")
            .scope(Scope.READONLY)
            .text("mpit-profile");

    static final Setting<Duration> INTERVAL = PROFILE.cvar(
                    "profile_interval", "The mean time between two samples of each thread's state and stack.")
            .scope(Scope.READONLY)
            .range(100_000, 10_000_000_000L)
            .duration(Profiler.DEFAULT_INTERVAL);

    static final Setting<Boolean> DETAILED = PROFILE.cvar(
                    "profile_detailed",
                    "Whether profiling switches the costly variables on, for sizes, latencies and the exact time in"
                            + " the library. They read the clock in every call.")
            .scope(Scope.READONLY)
            .flag(true);

    static final Setting<Duration> SAVE_INTERVAL = PROFILE.cvar(
                    "profile_save_interval",
                    "How often the profile so far is written, which is the most that a killed rank loses.")
            .scope(Scope.READONLY)
            .range(10_000_000, Long.MAX_VALUE)
            .duration(Duration.ofSeconds(5));
}
