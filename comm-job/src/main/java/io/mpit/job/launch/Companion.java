package io.mpit.job.launch;

import java.io.Closeable;
import java.io.IOException;

/** Something that runs beside a job's ranks, once on each machine and never inside a rank. */
@FunctionalInterface
public interface Companion {
    /**
     * Starts it, before the ranks; if that fails, they are not started. The result is closed once they have ended,
     * however they ended, and while their pages can still be read.
     */
    Closeable start() throws IOException;
}
