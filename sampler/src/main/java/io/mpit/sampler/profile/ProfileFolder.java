package io.mpit.sampler.profile;

import io.mpit.sampler.RankFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.NavigableMap;
import java.util.concurrent.ThreadLocalRandom;

/** A job's profiles: one file a rank, {@code rank-N.profile}. Other files in the folder are left alone. */
public final class ProfileFolder {
    private static final String SUFFIX = ".profile";

    private final Path folder;

    /** Takes each rank's profile in turn. */
    public interface Reader {
        /** Takes the next profile. */
        void accept(Profile profile) throws IOException;
    }

    /** Names a folder, which need not exist yet. */
    public ProfileFolder(Path folder) {
        this.folder = folder;
    }

    /** Returns where the profiles are. */
    public Path path() {
        return folder;
    }

    /** Returns whether there is no profile here. */
    public boolean isEmpty() throws IOException {
        return files().isEmpty();
    }

    /** Stores a rank's profile in one step, so that a reader, or a crash, finds either the old one or the new. */
    public void write(Profile profile) throws IOException {
        Files.createDirectories(folder);
        Path file = RankFiles.path(folder, profile.origin().rank(), SUFFIX);
        // Files.createTempFile would start SecureRandom, which takes a tenth of a second from the program.
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path partial = RankFiles.createPrivate(folder.resolve("." + file.getFileName() + "." + unique + ".partial"));
        try {
            ProfileFormat.write(profile, Files.newOutputStream(partial));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /**
     * Reads the profiles one at a time, in the order of their ranks, so that a large job need not fit in memory.
     *
     * @throws IOException if one is damaged, or they are not all of one run
     */
    public void forEach(Reader reader) throws IOException {
        Profile.Origin first = null;
        for (var file : files().entrySet()) {
            Profile profile = read(file.getValue());
            Profile.Origin origin = profile.origin();
            if (origin.rank() != file.getKey()) {
                throw new IOException(file.getValue() + " holds the profile of rank " + origin.rank());
            }
            if (first == null) first = origin;
            if (!origin.jobId().equals(first.jobId()) || origin.size() != first.size()) {
                throw new IOException(folder + " mixes two runs: the profiles of rank " + first.rank() + " and rank "
                        + origin.rank() + " do not belong together");
            }
            reader.accept(profile);
        }
    }

    /** See {@link RankFiles#clear}. */
    void clearFor(int rank, int size) throws IOException {
        RankFiles.clear(folder, rank, size, SUFFIX);
    }

    private static Profile read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            try {
                return ProfileFormat.read(in);
            } catch (IOException e) {
                throw new IOException(file + ": " + e.getMessage(), e);
            }
        }
    }

    private NavigableMap<Integer, Path> files() throws IOException {
        return RankFiles.list(folder, SUFFIX);
    }
}
