package io.mpit.provider;

import io.mpit.ProcessInfo;
import io.mpit.spi.Backends;
import io.mpit.spi.Identity;

/** What a runtime says about the process as a whole. */
public final class ThisProcess {
    private ThisProcess() {}

    /** Says which rank of which job this is. Until then the launcher's {@code _MPIT_*} variables stand. */
    public static void identify(String job, String jobId, int rank, int size) {
        Identity.set(job, jobId, rank, size);
        Backends.get().store().identityChanged();
    }

    public static ProcessInfo info() {
        return Identity.current();
    }

    /** Says whether an orderly exit leaves the page for a post-mortem: true from Init, false after Finalize. */
    public static void keepPageAtExit(boolean keep) {
        Backends.get().store().keepAtExit(keep);
    }

    /** Raises the event {@code profile_control}, for {@code MPI.pControl}. */
    public static void profileControl(int level) {
        Builtins.PROFILE_CONTROL.emit(level);
    }
}
