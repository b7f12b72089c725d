package io.mpit;

import io.mpit.spi.Backends;
import io.mpit.spi.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Finds the pages in which processes keep their variables. Nothing here makes a page. */
public final class Pages {
    private Pages() {}

    /** {@code MPIT_DIR}, or this user's default folder. It may not exist yet. */
    public static Path directory() {
        return Home.folder();
    }

    /** Moves the pages that a job's dead ranks left out of memory, to a private folder on disk that is listed too. */
    public static void archiveJob(String jobId) {
        Backends.get().archiveJob(jobId);
    }

    /** The readable pages in {@link #directory}, and those archived from it. */
    public static List<PageInfo> list() {
        return list(directory());
    }

    /** The readable pages in a folder, by job and rank; none if it does not exist. */
    public static List<PageInfo> list(Path folder) {
        return list(folder, unreadable -> {});
    }

    /** Lists a folder, and reports each page that is damaged, newer or not ours to read. */
    public static List<PageInfo> list(Path folder, Consumer<MpitException> unreadable) {
        return Backends.get().pages(folder, unreadable);
    }

    /** Describes one page. */
    public static PageInfo describe(Path page) {
        return Backends.get().page(page);
    }

    /** Copies a page to a file that only this user can read. Unlike a plain copy, it is never torn by the writer. */
    public static void copy(Path page, Path target) {
        Backends.get().copy(page, target);
    }

    /** Removes the pages that a job's dead ranks left in {@link #directory}. */
    public static void removeJob(String jobId) {
        Backends.get().removeJob(jobId);
    }
}
