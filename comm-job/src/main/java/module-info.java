/** Starts a job on one machine, and joins one under any launcher. */
module io.mpit.job {
    requires static org.jspecify;
    requires io.mpit.api;

    exports io.mpit.job;
    exports io.mpit.job.launch;

    uses io.mpit.provider.Provider;

    provides io.mpit.provider.Provider with
            io.mpit.job.JobSettings;
}
