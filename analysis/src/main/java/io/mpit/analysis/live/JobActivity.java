package io.mpit.analysis.live;

import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.HangFinding;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a job did over an interval.
 *
 * @param ranks those that could be read, in order
 */
public record JobActivity(WatchedJob job, List<RankActivity> ranks, Diagnosis diagnosis) {
    /** Below this share of waiting, nobody is held up enough to mention. */
    private static final double NOTABLE_WAIT = 0.2;

    /** What stands out, a sentence each and the gravest first. Passing waits, which any job has, are left out. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        for (HangFinding finding : diagnosis.findings()) {
            switch (finding.kind()) {
                case DEADLOCK, CYCLE, COLLECTIVE_MISMATCH, ENDED_PEER, STOPPED, UNSEEN ->
                    remarks.add(finding.summary());
                case MISSING_FROM_COLLECTIVE, NEAR_MISS -> {
                    if (diagnosis.deadlocked()) remarks.add(finding.summary());
                }
                case BUSY_PEER -> {}
            }
        }
        if (remarks.isEmpty()) paceSetter().ifPresent(remarks::add);
        return remarks;
    }

    /** Names the rank that waits least, if every other waits clearly more. */
    private Optional<String> paceSetter() {
        if (ranks.size() < 2) return Optional.empty();
        List<RankActivity> byWait = ranks.stream()
                .sorted(Comparator.comparingDouble(RankActivity::waitShare))
                .toList();
        RankActivity busiest = byWait.getFirst();
        double others = byWait.stream()
                .skip(1)
                .mapToDouble(RankActivity::waitShare)
                .average()
                .orElseThrow();
        if (byWait.get(1).waitShare() - busiest.waitShare() < NOTABLE_WAIT) return Optional.empty();
        return Optional.of("rank " + busiest.rank() + " sets the pace: it waits " + Units.percent(busiest.waitShare())
                + " of the time, and the others " + Units.percent(others));
    }
}
