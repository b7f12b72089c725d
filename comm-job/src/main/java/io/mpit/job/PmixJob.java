package io.mpit.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A rank under a launcher that speaks PMIx. */
final class PmixJob extends LaunchedJob {
    private static final String LIBRARY = "libpmix.so.2";
    private static final String KEY_PREFIX = "mpit.";

    private final Pmix pmix;

    private PmixJob(Pmix pmix, Placement placement) {
        super(placement);
        this.pmix = pmix;
    }

    static Job join(Environment environment, @Nullable String name) {
        Pmix pmix = new Pmix(library(environment));
        PmixJob job = new PmixJob(pmix, environment.underPmix(name, pmix.jobSize()));
        job.watchExit();
        pmix.onLostConnection(job::launcherGone);
        return job;
    }

    /** The user's choice, else the one that came with Open MPI, else the system's. */
    private static String library(Environment environment) {
        String chosen = JobSettings.PMIX_LIBRARY.get();
        if (!chosen.isEmpty()) return chosen;
        String folder = environment.get("OMPI_LIBDIR_LOC");
        if (folder == null || !Files.exists(Path.of(folder, LIBRARY))) return LIBRARY;
        return Path.of(folder, LIBRARY).toString();
    }

    /** Adds a byte, since PMIx takes a byte object of none for a missing one. */
    @Override
    void store(String key, byte[] value) {
        pmix.put(KEY_PREFIX + key, Arrays.copyOf(value, value.length + 1));
    }

    @Override
    void barrier() {
        pmix.fence();
    }

    @Override
    byte @Nullable [] fetch(int owner, String key) {
        byte[] padded = pmix.get(owner, KEY_PREFIX + key);
        return padded == null ? null : Arrays.copyOf(padded, padded.length - 1);
    }

    @Override
    public void onRankEnded(RankEndListener listener) {
        // These launchers report no single rank's end: they end the whole job when one fails.
    }

    @Override
    void requestAbort(int status) {
        pmix.abort(status);
    }

    @Override
    void leave() {
        pmix.finish();
    }
}
