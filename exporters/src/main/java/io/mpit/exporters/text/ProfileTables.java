package io.mpit.exporters.text;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import java.util.List;

/** The tables of a text report that need a profile. */
final class ProfileTables {
    /** Lines with a smaller share of the job's time rest on a sample or two. */
    private static final double LEAST_SHARE = 0.005;

    private ProfileTables() {}

    static void addDetails(Sections text, JobProfile job) {
        RankTables.addThreads(text, job);
        addSites(text, job);
        addOperations(text, job);
        text.table(
                "Regions",
                new TextTable().left("REGION").right("CALLS", "TIME", "OWN TIME", "PER CALL", "WAITING"),
                job.regions(),
                region -> List.of(
                        "  ".repeat(region.path().size() - 1) + region.path().getLast(),
                        Units.exact(region.calls()),
                        Units.duration(region.nanos()),
                        Units.duration(region.ownNanos()),
                        Units.duration((double) region.nanos() / Math.max(1, region.calls())),
                        Units.percent(region.time().share(region.time().waitingNanos()))));
        addDistributions(text, job);
        addQueues(text, job);
        text.table(
                "Communicators",
                new TextTable().left("NAME").right("RANKS", "MESSAGES", "BYTES"),
                job.communicators(),
                each -> List.of(each.name(), each.ranks(), Units.exact(each.messages()), Units.bytes(each.bytes())));
    }

    static void addVariables(Sections text, JobProfile job) {
        text.table(
                "Variables that were not 0",
                new TextTable().left("VARIABLE").right("JOB", "MEAN", "LEAST", "ON RANK", "MOST", "ON RANK"),
                job.variables().stream()
                        .filter(each -> each.min() != 0 || each.max() != 0)
                        .toList(),
                each -> List.of(
                        each.name(),
                        Sections.quantity(each.total(), each.unit()),
                        Sections.quantity(each.mean(), each.unit()),
                        Sections.quantity(each.min(), each.unit()),
                        each.minRank(),
                        Sections.quantity(each.max(), each.unit()),
                        each.maxRank()));
    }

    private static void addOperations(Sections text, JobProfile job) {
        text.table(
                "Operations",
                new TextTable().left("OPERATION").right("CALLS", "TIME", "OF JOB", "MEAN", "P50", "P99", "MAX"),
                job.operations(),
                each -> List.of(
                        each.name(),
                        Units.exact(each.calls()),
                        Units.duration(each.nanos()),
                        Units.percent(job.time().share(each.nanos())),
                        Units.duration((double) each.nanos() / Math.max(1, each.calls())),
                        Units.duration(each.p50Nanos()),
                        Units.duration(each.p99Nanos()),
                        Units.duration(each.maxNanos())));
    }

    private static void addSites(Sections text, JobProfile job) {
        text.table(
                "Calls to the library",
                new TextTable()
                        .left("LINE", "CALL")
                        .right("TIME", "OF JOB", "OF CALLS", "WAITING", "LEAST", "MOST", "ON RANK")
                        .left("REGION"),
                notable(job, job.callSites()),
                site -> List.of(
                        site.location(),
                        site.call(),
                        Units.duration(site.time().nanos()),
                        Units.percent(job.time().share(site.time().nanos())),
                        Units.percent((double) site.time().nanos() / job.time().libraryNanos()),
                        Units.percent(site.time().share(site.time().waitingNanos())),
                        Units.duration(site.minNanos()),
                        Units.duration(site.maxNanos()),
                        site.maxRank(),
                        site.region()));
        text.table(
                "Computing",
                new TextTable()
                        .left("LINE")
                        .right("TIME", "OF JOB", "LEAST", "MOST", "ON RANK")
                        .left("METHOD"),
                notable(job, job.hotLines()),
                site -> List.of(
                        site.location(),
                        Units.duration(site.time().nanos()),
                        Units.percent(job.time().share(site.time().nanos())),
                        Units.duration(site.minNanos()),
                        Units.duration(site.maxNanos()),
                        site.maxRank(),
                        site.method()));
    }

    private static List<JobProfile.Site> notable(JobProfile job, List<JobProfile.Site> sites) {
        // One rank's hot line matters to a large job, however small its share of all ranks' time.
        return sites.stream()
                .filter(site -> site.maxNanos() >= LEAST_SHARE * job.nanos())
                .toList();
    }

    private static void addDistributions(Sections text, JobProfile job) {
        text.table(
                "Sizes and latencies",
                new TextTable().left("VARIABLE").right("COUNT", "P50", "P90", "P99", "P99.9", "MAX"),
                job.distributions(),
                each -> List.of(
                        each.name(),
                        Units.exact(each.count()),
                        Sections.quantity((double) each.p50(), each.unit()),
                        Sections.quantity((double) each.p90(), each.unit()),
                        Sections.quantity((double) each.p99(), each.unit()),
                        Sections.quantity((double) each.p999(), each.unit()),
                        Sections.quantity((double) each.max(), each.unit())));
    }

    private static void addQueues(Sections text, JobProfile job) {
        text.table(
                "Queues",
                new TextTable().left("VARIABLE").right("PEAK", "ON RANK").left("OVER TIME"),
                job.variables().stream()
                        .filter(variable -> variable.name().endsWith("_queue_peak") && variable.max() > 0)
                        .toList(),
                queue -> List.of(
                        queue.name(),
                        Sections.quantity(queue.max(), queue.unit()),
                        queue.maxRank(),
                        Sketch.ofPeaks(queue.points(), queue.max())));
    }
}
