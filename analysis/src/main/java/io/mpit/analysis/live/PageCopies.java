package io.mpit.analysis.live;

import io.mpit.Liveness;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.ProcessInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * Saves pages so that a job can be examined elsewhere, or later. No process holds the lock of a copy, so its file's
 * name keeps whether the process was running: {@code node7-4711-1767225600000.live.mpit}.
 */
public final class PageCopies {
    private PageCopies() {}

    /** Saves a process's page in a folder that other nodes may share, in place of any earlier copy. */
    public static Path save(PageInfo page, Liveness liveness, Path folder) throws IOException {
        ProcessInfo process = page.process();
        String stem = process.host().replaceAll("[^\\w.-]", "_") + "-" + process.pid() + "-" + process.startMillis();
        Path copy = folder.resolve(stem + suffix(liveness));
        Pages.copy(page.path(), copy);
        for (Liveness other : Liveness.values()) {
            if (other != liveness) Files.deleteIfExists(folder.resolve(stem + suffix(other)));
        }
        return copy;
    }

    /** Empty unless the file was saved here. */
    static Optional<Liveness> livenessWhenSaved(Path page) {
        for (Liveness liveness : Liveness.values()) {
            if (page.toString().endsWith(suffix(liveness))) return Optional.of(liveness);
        }
        return Optional.empty();
    }

    private static String suffix(Liveness liveness) {
        return "." + liveness.name().toLowerCase(Locale.ROOT) + ".mpit";
    }
}
