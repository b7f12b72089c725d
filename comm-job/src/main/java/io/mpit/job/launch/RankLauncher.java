package io.mpit.job.launch;

import io.mpit.job.Placement;
import io.mpit.job.os.Programs;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Turns a process that a cluster's launcher has started into a rank, with the launcher's descriptors still open. */
public final class RankLauncher {
    private RankLauncher() {}

    /**
     * Replaces this process with the rank's JVM, and so does not return. Only where the plan has companions does the
     * first rank of each machine keep this process to run them, and start the JVM as its child.
     *
     * @return that child's status
     */
    public static int run(Plan plan, Placement placement) throws IOException {
        List<String> command = plan.command(placement);
        Map<String, String> variables = plan.variables(placement);
        if (!plan.companions().isEmpty()) variables.put(JobFiles.KEEP_PAGE_VARIABLE, "1");
        if (plan.companions().isEmpty() || placement.localRank() > 0) Programs.exec(command, variables);

        JobFiles files = new JobFiles(placement.id());
        int status;
        try (ExitGuard _ = new ExitGuard(RankLauncher::terminateChildren)) {
            try (Companions companions = new Companions()) {
                companions.start(plan.companions());
                status = Programs.await(Programs.spawn(command, variables));
                if (status == 0) files.awaitRanks();
            }
            if (status == 0) files.clear(false, warning -> System.err.println("mpit: " + warning));
        }
        return status;
    }

    private static void terminateChildren() {
        ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    }
}
