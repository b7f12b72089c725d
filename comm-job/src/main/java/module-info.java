/** Starts a job on one machine, and joins one under any launcher. */
module io.mpit.job {
    requires static org.jspecify;

    exports io.mpit.job;
    exports io.mpit.job.launch;
}
