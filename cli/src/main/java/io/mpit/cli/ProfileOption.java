package io.mpit.cli;

import io.mpit.job.JobIds;
import io.mpit.sampler.profile.ProfileTool;
import java.io.IOException;
import java.nio.file.Files;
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
        // Found out now, a folder that cannot be written does not cost the user a whole run.
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IllegalArgumentException("--profile needs a folder, and " + folder + " is a file");
        }
        try {
            Files.createDirectories(folder);
            Files.delete(Files.createFile(folder.resolve("." + JobIds.random() + ".partial")));
        } catch (IOException e) {
            throw new IOException("cannot write a profile into " + folder + " (" + Failures.describe(e) + ")", e);
        }
        launch.set("profile_dir", folder.toAbsolutePath().toString());
        launch.addTools(ProfileTool.class.getName());
    }
}
