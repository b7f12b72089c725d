package io.mpit.cli;

import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.RankState;
import io.mpit.analysis.live.Hangs;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.Watchlist;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code mpit queues}. */
@Command(
        name = "queues",
        sortOptions = false,
        description = {
            "Shows what each rank waits for and what is queued, and explains a hang.",
            "It works on a job that is running, stopped or dead. The exit status is 3 if it finds a deadlock.",
            Target.DESCRIPTION
        })
final class QueuesCommand implements Callable<Integer> {
    private static final int DEADLOCK_STATUS = 3;
    private static final int USUAL_ROWS = 8;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--all", description = "Lists all that ranks have published, not " + USUAL_ROWS + " rows for each.")
    private boolean all;

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Watchlist watchlist = target.open()) {
            WatchedJob job = target.job(watchlist);
            // The whole job is diagnosed, whichever rank is shown.
            int only = target.isOneProcess() ? target.processes(job).getFirst().rank() : -1;
            Diagnosis diagnosis = Hangs.diagnose(watchlist, job);
            List<RankState> shown = new ArrayList<>(diagnosis.job().ranks());
            shown.removeIf(rank -> only >= 0 && rank.rank() != only);
            if (json) {
                Json.print(writer -> new QueuesJson(writer).write(job, diagnosis, shown));
            } else {
                Output.print(new QueuesText(all ? Integer.MAX_VALUE : USUAL_ROWS).of(job, diagnosis, shown));
            }
            return diagnosis.deadlocked() ? DEADLOCK_STATUS : ExitCode.OK;
        }
    }
}
