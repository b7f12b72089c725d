package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import io.mpit.sampler.profile.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides which findings and notes a profile supports, and charges each lost moment to only one finding. */
final class ProfileFindings {
    /** A smaller share of the job's time is not worth a change, and a busy machine alone can cause it. */
    private static final double LEAST_SHARE = 0.10;

    /** A setting is cheaper to try than a change to the program. */
    private static final double LEAST_SHARE_FOR_SETTING = 0.05;

    private ProfileFindings() {}

    static List<Finding> findings(JobProfile job) {
        List<Finding> findings = new ArrayList<>();
        Optional<Finding> imbalance = Imbalance.find(job);
        imbalance.ifPresent(findings::add);
        Optional<Finding> smallMessages = Overheads.smallMessages(
                        job, imbalance.map(Finding::nanos).orElse(0L))
                .filter(ProfileFindings::matters);
        smallMessages.ifPresent(findings::add);
        if (smallMessages.isPresent()) return findings;

        double waitingShare = job.time().share(job.time().waitingNanos());
        double uneven = Math.min(1, imbalance.map(Finding::share).orElse(0.0) / waitingShare);
        double starved = Math.min(1 - uneven, starvedShare(job) / waitingShare);
        for (Activity cause : Activity.values()) {
            if (!cause.isWaiting() || job.time().share(job.time().nanos(cause)) < LEAST_SHARE) continue;
            Finding finding = Waits.describe(job, cause, uneven, starved);
            if (matters(finding)) findings.add(finding);
        }
        return findings;
    }

    static List<String> notes(JobProfile job) {
        List<String> notes = new ArrayList<>();
        Set<Integer> present = job.ranks().stream().map(JobProfile.Rank::rank).collect(Collectors.toSet());
        List<Integer> missing = IntStream.range(0, job.size())
                .filter(rank -> !present.contains(rank))
                .boxed()
                .toList();
        if (!missing.isEmpty()) {
            notes.add("There is no profile of " + Phrases.ranks(missing)
                    + ". If the nodes share no file system, copy their files into one folder.");
        }
        List<Integer> unfinished = job.ranks().stream()
                .filter(rank -> !rank.complete())
                .map(JobProfile.Rank::rank)
                .toList();
        if (!unfinished.isEmpty()) {
            notes.add(Phrases.capitalised(Phrases.ranks(unfinished))
                    + " had not reached Finalize; the figures run up to the last time that each was saved.");
        }
        double starved = starvedShare(job);
        if (starved >= LEAST_SHARE) {
            notes.add("For " + Units.percent(starved) + " of the time, ranks were ready to run and no core was free."
                    + " That lengthens both computing and waiting.");
        }
        return notes;
    }

    private static double starvedShare(JobProfile job) {
        long nanos =
                job.ranks().stream().mapToLong(JobProfile.Rank::starvedNanos).sum();
        return Math.min(1, job.time().share(nanos));
    }

    private static boolean matters(Finding finding) {
        return finding.share() >= (finding.settings().isEmpty() ? LEAST_SHARE : LEAST_SHARE_FOR_SETTING);
    }
}
