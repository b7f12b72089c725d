package io.mpit.analysis.live;

import io.mpit.MpitException;
import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.JobState;
import io.mpit.analysis.hang.RankState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Diagnoses a job that is being watched. */
public final class Hangs {
    /** Longer than one sleep of a waiter, which then looks at its links and would find anything that has come. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    private Hangs() {}

    /** Before it calls a running job deadlocked, it waits a quarter of a second and looks again. */
    public static Diagnosis diagnose(Watchlist watchlist, WatchedJob job) throws InterruptedException {
        JobState first = read(watchlist, job);
        Diagnosis diagnosis = Diagnosis.of(first);
        if (!diagnosis.deadlocked() || job.processes().stream().noneMatch(WatchedProcess::isChanging)) return diagnosis;
        Thread.sleep(BETWEEN_LOOKS);
        JobState second = watchlist
                .lookAgain(job)
                .map(later -> read(watchlist, later))
                .orElseGet(() -> new JobState(job.size(), List.of()));
        return Diagnosis.of(first, second);
    }

    private static JobState read(Watchlist watchlist, WatchedJob job) {
        List<RankState> ranks = new ArrayList<>();
        for (WatchedProcess process : job.processes()) {
            try {
                ranks.add(new RankReader(process).state());
            } catch (MpitException unreadable) {
                watchlist.warn(unreadable);
            }
        }
        return new JobState(job.size(), ranks);
    }
}
