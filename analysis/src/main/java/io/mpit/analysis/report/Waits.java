package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes the waits of one cause: who waited, for whom, and in which call. */
final class Waits {
    private static final double NOTABLE = 0.1;

    private Waits() {}

    /**
     * Returns the finding for a cause, charged only with the waiting that nothing else explains.
     *
     * @param uneven the part of all waiting, from 0 to 1, that is due to uneven work
     * @param starved the part that is due to a lack of cores
     */
    static Finding describe(JobProfile job, Activity cause, double uneven, double starved) {
        double unexplained = Math.max(0, 1 - uneven - starved);
        Map<Integer, Long> byWaiter = new HashMap<>();
        Map<Integer, Long> byPeer = new HashMap<>();
        for (JobProfile.Wait wait : job.waits()) {
            if (wait.cause() != cause) continue;
            byWaiter.merge(wait.rank(), wait.nanos(), Long::sum);
            if (wait.peer() != Slice.NO_PEER) byPeer.merge(wait.peer(), wait.nanos(), Long::sum);
        }
        // Inside a collective the peer is a neighbour in the algorithm, and seldom the rank that came late.
        List<Integer> peers = cause == Activity.WAIT_AT_COLLECTIVE ? List.of() : Phrases.leaders(byPeer);
        List<Integer> waiters = Phrases.leaders(byWaiter);
        long nanos = job.time().nanos(cause);
        Optional<JobProfile.Site> site =
                Phrases.costliest(job, each -> each.time().nanos(cause));

        List<String> evidence = new ArrayList<>();
        evidence.add("These waits took " + Units.duration(nanos) + " over all ranks"
                + (peers.isEmpty() ? "." : ", and were mostly for " + Phrases.ranks(peers) + "."));
        site.ifPresent(at -> evidence.add(Phrases.mostlyAt(at, at.time().nanos(cause), nanos)));
        if (uneven >= NOTABLE) evidence.add("Uneven work accounts for " + Units.percent(uneven) + " of it.");
        if (starved >= NOTABLE) {
            evidence.add("A lack of cores accounts for up to " + Units.percent(starved) + " of it.");
        }

        Advice advice = Advice.forWaits(cause.key()).tunedTo(job, cause);
        evidence.addAll(advice.evidence());
        return new Finding(
                advice.kind(),
                (waiters.size() == job.size() ? "All ranks" : Phrases.capitalised(Phrases.ranks(waiters))) + " waited "
                        + advice.waitedFor(),
                peers,
                site.map(JobProfile.Site::location).orElse(null),
                (long) (nanos * unexplained),
                job.time().share(nanos) * unexplained,
                evidence,
                advice.text(),
                advice.settings());
    }
}
