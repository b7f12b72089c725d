package io.mpit.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** {@code mpit prepare}. */
@Command(
        name = "prepare",
        description = {
            "Makes commands and ranks start faster, with the JDK's AOT cache.",
            "'mpit run' does it by itself where it may write to the installation. Otherwise its owner runs this after"
                    + " unpacking, moving it or changing the JDK; until then the caches are not used."
        })
final class PrepareCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        String key = System.getProperty("io.mpit.cli.cacheKey", "");
        if (key.isEmpty()) throw new IllegalStateException("start-up caches need the stat of GNU coreutils");
        new StartupCaches(Installation.cacheFolder()).prepare(key);
        return ExitCode.OK;
    }
}
