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

    private ProfileFindings() {}

    static List<Finding> findings(JobProfile job) {
        List<Finding> findings = new ArrayList<>();
        Optional<Finding> imbalance = Imbalance.find(job);
        imbalance.ifPresent(findings::add);
        Optional<Finding> smallMessages = Overheads.smallMessages(job).filter(ProfileFindings::matters);
        smallMessages.ifPresent(findings::add);
        if (smallMessages.isPresent()) return findings;

        double waitingShare = job.time().share(job.time().waitingNanos());
        double unexplained = imbalance
                .map(finding -> Math.max(0, 1 - finding.share() / waitingShare))
                .orElse(1.0);
        for (Activity cause : Activity.values()) {
            if (!cause.isWaiting() || job.time().share(job.time().nanos(cause)) < LEAST_SHARE) continue;
            Finding finding = Waits.describe(job, cause, unexplained);
            // A setting is so cheap to try that it is worth a mention even where uneven work is the deeper cause.
            if (matters(finding) || finding.setting() != null) findings.add(finding);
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
        double starved = job.time()
                .share(job.ranks().stream()
                        .mapToLong(JobProfile.Rank::starvedNanos)
                        .sum());
        if (starved >= LEAST_SHARE) {
            notes.add("For " + Units.percent(Math.min(1, starved)) + " of the time or more, ranks had work and no"
                    + " free core. That lengthens both computing and waiting.");
        }
        return notes;
    }

    private static boolean matters(Finding finding) {
        return finding.share() >= LEAST_SHARE;
    }
}
