package io.mpit.impl.page;

import static java.util.Objects.requireNonNull;

import io.mpit.ErrorCode;
import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.ProcessInfo;
import io.mpit.spi.Home;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Lists, copies and removes pages. */
public final class PageFiles {
    private static final Duration KEPT_FOR = Duration.ofDays(1);
    private static final Duration KEPT_AT_LEAST = Duration.ofMinutes(10);
    private static final int KEPT_AT_MOST = 128;

    private PageFiles() {}

    public static PageInfo describe(Path path) {
        try (MappedPage page = MappedPage.open(path)) {
            return page.info(new PageReader(page, path.toString()).process());
        }
    }

    /** The pages in a folder and in its archive, by job and rank. */
    public static List<PageInfo> list(Path folder, Consumer<MpitException> unreadable) {
        List<PageInfo> pages = new ArrayList<>();
        for (Path file : filesWithArchive(folder)) {
            try {
                if (file.toString().endsWith(PageFolder.PAGE)) {
                    pages.add(describe(file));
                }
            } catch (MpitException e) {
                // A page that has gone meanwhile belonged to a process that ended well.
                if (Files.exists(file)) {
                    unreadable.accept(e);
                }
            }
        }
        pages.sort(PageFiles::byJobAndRank);
        return pages;
    }

    private static int byJobAndRank(PageInfo first, PageInfo second) {
        ProcessInfo a = first.process();
        ProcessInfo b = second.process();
        int order = a.job().equals(b.job())
                ? a.jobId().compareTo(b.jobId())
                : a.job().compareTo(b.job());
        if (order != 0) {
            return order;
        }
        return a.rank() == b.rank() ? Long.compare(a.pid(), b.pid()) : Integer.compare(a.rank(), b.rank());
    }

    private static List<Path> filesWithArchive(Path folder) {
        try {
            List<Path> files = files(folder);
            Path archive = PageFolder.archiveOf(folder);
            if (Files.isDirectory(archive) && PageFolder.isTrusted(archive)) {
                files.addAll(files(archive));
            }
            return files;
        } catch (IOException e) {
            throw new MpitException(ErrorCode.CANNOT_INIT, "cannot list " + folder + ": " + PageFolder.reason(e));
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                files.add(entry);
            }
        } catch (NoSuchFileException e) {
            files.clear();
        }
        return files;
    }

    /** The page of a process: the running one with that pid, or else the last that had it. */
    public static Path ofProcess(long pid) {
        Path folder = Home.folder();
        List<PageInfo> found = new ArrayList<>();
        MpitException unreadable = null;
        for (Path file : filesWithArchive(folder)) {
            String name = String.valueOf(file.getFileName());
            try {
                if (name.startsWith(pid + "-") && name.endsWith(PageFolder.PAGE)) {
                    found.add(describe(file));
                }
            } catch (MpitException e) {
                unreadable = e;
            }
        }
        List<PageInfo> running = new ArrayList<>(found);
        running.removeIf(page -> page.liveness() == Liveness.DEAD);
        if (running.size() > 1) {
            throw new MpitException(
                    ErrorCode.CANNOT_INIT,
                    "several containers have a process " + pid + "; name its page, such as "
                            + running.getFirst().path());
        }
        if (found.isEmpty()) {
            throw unreadable != null ? unreadable : noPage(pid, folder);
        }
        return Collections.max(running.isEmpty() ? found : running, Comparator.comparingLong(PageInfo::heartbeatMillis))
                .path();
    }

    private static MpitException noPage(long pid, Path folder) {
        String why = ProcessHandle.of(pid).isPresent()
                ? "it publishes no variables, uses another MPIT_DIR, or its page file was deleted"
                : "no such process is running";
        return new MpitException(ErrorCode.CANNOT_INIT, "process " + pid + " has no page in " + folder + ": " + why);
    }

    public static void copy(Path from, Path to) {
        try (MappedPage page = MappedPage.open(from)) {
            PageReader reader = new PageReader(page, from.toString());
            byte[] bytes = reader.guarded(() -> PageCopy.of(page, reader));
            Path unfinished = Files.createTempFile(
                    requireNonNull(to.toAbsolutePath().getParent()), "copy", ".tmp", PageFolder.privateFile());
            try {
                Files.move(Files.write(unfinished, bytes), to, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(unfinished);
            }
        } catch (IOException e) {
            throw new MpitException(ErrorCode.INVALID, "cannot copy a page to " + to + ": " + PageFolder.reason(e));
        }
    }

    public static void removeJob(String jobId) {
        for (PageInfo page : deadPagesOf(jobId)) {
            remove(page.path());
        }
    }

    public static void archiveJob(String jobId) {
        Path folder = Home.folder();
        for (PageInfo page : deadPagesOf(jobId)) {
            try {
                removeSocket(page.path());
                if (page.path().startsWith(folder)
                        && Files.getFileStore(folder).type().equals("tmpfs")) {
                    Path archive = PageFolder.prepare(PageFolder.archiveOf(folder));
                    Files.move(page.path(), archive.resolve(page.path().getFileName()));
                }
            } catch (IOException e) {
                Warnings.once("the pages of the job stay in " + folder + ": " + PageFolder.reason(e));
            }
        }
    }

    private static List<PageInfo> deadPagesOf(String jobId) {
        List<PageInfo> pages = list(Home.folder(), unreadable -> {});
        pages.removeIf(page -> page.liveness() != Liveness.DEAD
                || jobId.isEmpty()
                || !page.process().jobId().equals(jobId));
        return pages;
    }

    /** Removes a page and its socket, as far as it can. */
    public static void remove(Path page) {
        removeSocket(page);
        delete(page);
    }

    public static void removeSocket(Path page) {
        delete(PageFolder.sibling(page, PageFolder.SOCKET));
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            Warnings.once("cannot remove " + file + ": " + PageFolder.reason(e));
        }
    }

    /** Removes our pages that have been dead for a day, and beyond the newest 128, those dead for ten minutes. */
    public static void sweep(Path folder, Instant now) throws IOException {
        List<PageInfo> dead = new ArrayList<>();
        for (Path file : filesWithArchive(folder)) {
            try {
                String name = String.valueOf(file.getFileName());
                PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
                Instant modified = attributes.lastModifiedTime().toInstant();
                if (modified.isAfter(now.minus(KEPT_AT_LEAST))
                        || !attributes.owner().equals(Home.user())
                        || !name.matches("[0-9]+-[0-9a-z]+\\.(mpit|new|sock)")) {
                    continue;
                }
                if (name.endsWith(PageFolder.PAGE)) {
                    dead.add(describe(file));
                } else if (!Files.exists(PageFolder.sibling(file, PageFolder.PAGE))) {
                    delete(file);
                }
            } catch (NoSuchFileException | MpitException _) {
                // Another process has swept it, or it is a newer version's and not ours to judge.

            }
        }
        dead.removeIf(page -> page.liveness() != Liveness.DEAD);
        dead.sort(Comparator.comparingLong(PageInfo::heartbeatMillis).reversed());
        for (int i = 0; i < dead.size(); i++) {
            Instant last = Instant.ofEpochMilli(dead.get(i).heartbeatMillis());
            if (last.isBefore(now.minus(i < KEPT_AT_MOST ? KEPT_FOR : KEPT_AT_LEAST))) {
                remove(dead.get(i).path());
            }
        }
    }
}
