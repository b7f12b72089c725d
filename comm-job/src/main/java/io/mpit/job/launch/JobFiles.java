package io.mpit.job.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The files of one job on this machine. */
final class JobFiles {
    /** With this variable set, a rank leaves its page at exit, for the launcher to clear. */
    static final String KEEP_PAGE_VARIABLE = "_MPIT_KEEP_PAGE";

    private final Path folder;

    JobFiles(String jobId) {
        folder = Path.of(System.getProperty("java.io.tmpdir"), "mpit-job-" + jobId);
    }

    /** Makes a folder that only this user can enter, and returns the path for the launcher's socket in it. */
    Path prepareSocket() throws IOException {
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        return socket();
    }

    /** Removes what the job has left, and returns whether pages were kept. */
    boolean clear(boolean keepPages) throws IOException {
        Files.deleteIfExists(socket());
        Files.deleteIfExists(folder);
        return false;
    }

    private Path socket() {
        return folder.resolve("pmi");
    }
}
