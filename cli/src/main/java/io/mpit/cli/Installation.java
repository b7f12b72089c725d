package io.mpit.cli;

import io.mpit.job.launch.RankRuntime;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The files of the distribution from which this command runs. */
final class Installation {
    /** What runs inside a rank. Nothing else of ours goes on the user's class path. */
    private static final List<String> RANK_JARS =
            List.of("comm-mpi", "comm-core", "comm-transport", "comm-job", "mpit-api", "mpit-impl", "sampler");

    private Installation() {}

    /** A jar by its artifact's name, such as "examples". */
    static Path jar(String artifact) {
        try {
            Path own = Path.of(Main.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return own.resolveSibling(artifact + ".jar");
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Where {@code bin/mpit} looks for the start-up caches. */
    static Path cacheFolder() {
        return file("cache");
    }

    /** How the user reaches this command, for printing commands to try: "mpit", "./mpit" or a path. */
    static String commandName() {
        return Objects.requireNonNullElse(System.getProperty("io.mpit.cli.name"), "mpit");
    }

    static RankRuntime rankRuntime() {
        List<Path> jars = new ArrayList<>();
        for (String artifact : RANK_JARS) jars.add(jar(artifact));
        boolean prepared = Boolean.getBoolean("io.mpit.cli.prepared");
        Path cache = prepared ? cacheFolder().resolve(StartupCaches.RANK_CACHE) : null;
        return new RankRuntime(jars, List.of(jar("HdrHistogram")), file("libexec/compile-commands"), cache);
    }

    private static Path file(String fromRoot) {
        return jar("cli").resolveSibling("..").resolve(fromRoot).normalize();
    }
}
