package io.mpit.analysis.hang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class DiagnosisModelTest {
    private record Look(RankState state, int progress) {}

    @Property(tries = 5000, seed = "7")
    void aRankCalledStuckNeverMovesAgainWheneverEachRankWasRead(@ForAll long seed) {
        ModelJob job = new ModelJob(seed);
        List<List<Look>> history = new ArrayList<>();
        do {
            history.add(job.ranks.stream()
                    .map(rank -> new Look(rank.publish(), rank.progress()))
                    .toList());
        } while (job.step());

        Random random = new Random(seed);
        for (int time = 0; time < history.size(); time++) {
            List<Look> looks = new ArrayList<>();
            for (int rank = 0; rank < job.ranks.size(); rank++) {
                int lag = random.nextBoolean() ? 0 : random.nextInt(time + 1);
                if (random.nextInt(12) > 0) looks.add(history.get(time - lag).get(rank));
            }
            Diagnosis diagnosis = Diagnosis.of(new JobState(
                    job.ranks.size(), looks.stream().map(Look::state).toList()));
            for (Look look : looks) {
                int rank = look.state().rank();
                if (diagnosis.stuck().contains(rank)) {
                    assertThat(job.ranks.get(rank).progress())
                            .as("rank %d", rank)
                            .isEqualTo(look.progress());
                }
            }
        }
    }

    @Property(tries = 3000, seed = "8")
    void onceNothingMovesEveryUnfinishedRankIsStuckAndACycleIsNamed(@ForAll long seed) {
        ModelJob job = new ModelJob(seed);
        boolean moving = true;
        while (moving) moving = job.step();

        List<RankState> states = job.ranks.stream().map(ModelJob.Rank::publish).toList();
        List<Integer> unfinished = states.stream()
                .map(RankState::rank)
                .filter(rank -> !job.ranks.get(rank).finished())
                .toList();
        Diagnosis diagnosis = Diagnosis.of(new JobState(states.size(), states));

        assertThat(diagnosis.stuck()).isEqualTo(unfinished);
        assertThat(diagnosis.findings().stream().anyMatch(finding -> finding.kind() == HangFinding.Kind.DEADLOCK))
                .isEqualTo(!unfinished.isEmpty());
        Statistics.collect(unfinished.isEmpty());
        Statistics.coverage(coverage -> {
            coverage.check(true).percentage(share -> share > 20);
            coverage.check(false).percentage(share -> share > 20);
        });
    }
}
