package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the ranks that have more to do than the rest.
 *
 * <p>It compares busy times, and does not ask whom each rank waited for: in a ring or a tree that is a neighbour, who
 * was held up in turn.
 */
final class Imbalance {
    /** The busiest rank must be this many times as busy as the typical one. */
    private static final double LEAST_RATIO = 1.15;

    /** And the others must lose this share of the job's time. */
    private static final double LEAST_SHARE = 0.05;

    private Imbalance() {}

    static Optional<Finding> find(JobProfile job) {
        List<JobProfile.Rank> ranks = job.ranks().stream()
                .sorted(Comparator.comparingDouble(JobProfile.Rank::busyNanos))
                .toList();
        JobProfile.Rank busiest = ranks.getLast();
        double most = busiest.busyNanos();
        double typical = ranks.get((ranks.size() - 1) / 2).busyNanos();
        double lost =
                ranks.stream().mapToDouble(rank -> most - rank.busyNanos()).sum();
        double share = lost / job.nanos() / ranks.size();
        if (most <= LEAST_RATIO * typical || share < LEAST_SHARE) return Optional.empty();

        List<Integer> culprits = ranks.stream()
                .filter(rank -> rank.busyNanos() > (most + typical) / 2)
                .map(JobProfile.Rank::rank)
                .sorted()
                .toList();
        JobProfile.Site hotLine = busiest.hotLine();
        return Optional.of(new Finding(
                Finding.IMBALANCE,
                Phrases.capitalised(Phrases.ranks(culprits)) + " held the others up",
                culprits,
                hotLine == null ? null : hotLine.location(),
                (long) lost,
                share,
                evidence(job, busiest, typical),
                "Move work from " + Phrases.ranks(culprits) + " to the others: an even split saves up to "
                        + Units.duration(lost / ranks.size()) + " of " + Units.duration(job.nanos()) + ".",
                List.of()));
    }

    private static List<String> evidence(JobProfile job, JobProfile.Rank busiest, double typicalNanos) {
        List<String> evidence = new ArrayList<>();
        evidence.add("Rank " + busiest.rank() + " was busy for " + Units.duration(busiest.busyNanos())
                + ", the typical rank for " + Units.duration(typicalNanos) + ".");
        JobProfile.Site hotLine = busiest.hotLine();
        if (hotLine != null) {
            evidence.add("Rank " + busiest.rank() + " spent "
                    + Units.percent(busiest.time().share(hotLine.time().nanos())) + " of its time in "
                    + Phrases.place(hotLine) + ".");
        }
        Phrases.costliest(job, site -> site.time().waitingNanos())
                .ifPresent(site -> evidence.add("Most waiting was in " + Phrases.place(site) + ": "
                        + Units.duration(site.time().waitingNanos()) + " in all."));
        return evidence;
    }
}
