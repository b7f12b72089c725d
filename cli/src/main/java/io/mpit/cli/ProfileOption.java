package io.mpit.cli;

import io.mpit.sampler.profile.ProfileTool;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --profile}. */
final class ProfileOption implements LaunchOption {
    @Option(
            names = "--profile",
            paramLabel = "DIR",
            description = "Profiles every rank into DIR, for 'mpit report DIR'. Replaces a profile that is there.")
    private @Nullable Path folder;

    @Override
    public void apply(Launch launch) throws IOException {
        if (folder == null) return;
        launch.set("profile_dir", Recordings.writable(folder));
        launch.addTools(ProfileTool.class.getName());
    }
}
