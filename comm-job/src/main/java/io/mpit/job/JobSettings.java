package io.mpit.job;

import io.mpit.Scope;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import java.time.Duration;

/** The settings of joining a job. */
public final class JobSettings implements Provider {
    private static final Topic JOB = Topic.of("job", "Joining a job.");

    static final Setting<Duration> JOIN_TIMEOUT = JOB.cvar(
                    "job_join_timeout", "How long a rank waits in Init for the others before it ends the job.")
            .scope(Scope.READONLY)
            .range(Duration.ofSeconds(1).toNanos(), Long.MAX_VALUE)
            .duration(Duration.ofSeconds(60));

    static final Setting<String> PMIX_LIBRARY = JOB.cvar(
                    "job_pmix_library",
                    "The libpmix to load under a PMIx launcher. If empty, the one beside Open MPI, else the system's.")
            .scope(Scope.READONLY)
            .text("");
}
