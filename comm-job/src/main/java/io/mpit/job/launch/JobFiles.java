package io.mpit.job.launch;

import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The files of one job on this machine: the launcher's socket, the ranks' pages, and the transports' files. */
final class JobFiles {
    /** With this variable set, a rank leaves its page at exit, for the launcher to clear. */
    static final String KEEP_PAGE_VARIABLE = "_MPIT_KEEP_PAGE";

    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final String jobId;
    private final Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    private final Path socketFolder;
    private final Path socket;
    private final Set<String> rankPids = new HashSet<>();

    JobFiles(String jobId) {
        this.jobId = jobId;
        // A container with a read-only root still has its shared memory.
        Path parent = Files.isWritable(temporary) ? temporary : Path.of("/dev/shm");
        socketFolder = parent.resolve("mpit-job-" + jobId);
        socket = socketFolder.resolve("pmi");
    }

    /** Makes a folder that only this user can enter, and returns the path for the launcher's socket in it. */
    Path prepareSocket() throws IOException {
        Files.createDirectory(
                socketFolder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        return socket;
    }

    /** A rank that ends while it is making its page leaves a file that names only its process. */
    void noteRank(long pid) {
        rankPids.add(Long.toString(pid));
    }

    /** Waits until the job's ranks on this machine, which need not be this process's children, have all ended. */
    void awaitRanks() {
        while (pages().stream().anyMatch(page -> page.liveness() != Liveness.DEAD)) {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    /**
     * Leaves nothing of the job in shared memory. The pages of a job that failed are moved to disk, for the post-mortem.
     *
     * @return whether there are such pages
     */
    boolean clear(boolean failed, Consumer<String> warnings) throws IOException {
        Files.deleteIfExists(socket);
        Files.deleteIfExists(socketFolder);
        deleteTransportFiles(temporary.resolve("mpit-" + System.getProperty("user.name")));
        try {
            deleteTransportFiles(Pages.directory());
            if (failed) {
                Pages.archiveJob(jobId);
                return !pages().isEmpty();
            }
            Pages.removeJob(jobId);
        } catch (MpitException e) {
            // Monitoring never fails the program.
            warnings.accept("cannot clear the job's pages: " + e.getMessage());
        }
        return false;
    }

    private List<PageInfo> pages() {
        return Pages.list().stream()
                .filter(page -> page.process().jobId().equals(jobId))
                .toList();
    }

    private void deleteTransportFiles(Path folder) throws IOException {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) return;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.startsWith(jobId + "-") && (name.endsWith(".sock") || name.endsWith(".ring"))) {
                    Files.deleteIfExists(file);
                } else if (name.endsWith(".new") && rankPids.contains(name.split("-", 2)[0])) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
