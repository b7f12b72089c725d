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
    private Waits() {}

    /** Returns the finding for a cause, of whose time only {@code unexplained} (0 to 1) is not another finding's. */
    static Finding describe(JobProfile job, Activity cause, double unexplained) {
        Map<Integer, Long> byWaiter = new HashMap<>();
        Map<Integer, Long> byPeer = new HashMap<>();
        for (JobProfile.Wait wait : job.waits()) {
            if (wait.cause() != cause) continue;
            byWaiter.merge(wait.rank(), wait.nanos(), Long::sum);
            if (wait.peer() != Slice.NO_PEER) byPeer.merge(wait.peer(), wait.nanos(), Long::sum);
        }
        // Inside a collective the peer is a neighbour in the algorithm, and seldom the rank that came late.
        List<Integer> peers = cause == Activity.WAIT_AT_COLLECTIVE ? List.of() : Phrases.leaders(byPeer);
        long nanos = job.time().nanos(cause);
        Optional<JobProfile.Site> site =
                Phrases.costliest(job, each -> each.time().nanos(cause));

        List<String> evidence = new ArrayList<>();
        evidence.add("These waits took " + Units.duration(nanos) + " over all ranks"
                + (peers.isEmpty() ? "." : ", and were mostly for " + Phrases.ranks(peers) + "."));
        site.ifPresent(at -> evidence.add(Phrases.mostlyAt(at, at.time().nanos(cause), nanos)));
        if (unexplained < 0.9) evidence.add("Uneven work accounts for " + Units.percent(1 - unexplained) + " of it.");

        Advice advice = Advice.forWaits(cause.key()).tunedTo(job, cause);
        evidence.addAll(advice.evidence());
        return new Finding(
                advice.kind(),
                Phrases.capitalised(Phrases.ranks(Phrases.leaders(byWaiter))) + " waited " + advice.waitedFor(),
                peers,
                site.map(JobProfile.Site::location).orElse(null),
                (long) (nanos * unexplained),
                job.time().share(nanos) * unexplained,
                evidence,
                advice.text(),
                advice.setting());
    }
}
