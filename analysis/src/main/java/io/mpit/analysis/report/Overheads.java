package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds time that is lost with no rank being late. */
final class Overheads {
    private static final long SMALL_BYTES = 256;
    private static final long MANY_MESSAGES = 10_000;

    /** With less time than this in the library for each message, the time is latency and not a late peer. */
    private static final long LATENCY_NANOS = 20_000;

    private Overheads() {}

    /** @param unevenNanos the waiting that is already charged to imbalance */
    static Optional<Finding> smallMessages(JobProfile job, long unevenNanos) {
        double messages = job.total("comm_messages_sent");
        double meanBytes = job.total("comm_bytes_sent") / messages;
        long nanos = Math.max(0, job.time().libraryNanos() - unevenNanos);
        long starved =
                job.ranks().stream().mapToLong(JobProfile.Rank::starvedNanos).sum();
        if (messages < MANY_MESSAGES || meanBytes > SMALL_BYTES || (nanos - starved) / messages > LATENCY_NANOS) {
            return Optional.empty();
        }
        Optional<JobProfile.Site> site =
                Phrases.costliest(job, each -> each.time().nanos());
        List<String> evidence = new ArrayList<>();
        evidence.add(Words.plural((long) messages, "message") + " held " + Units.bytes(meanBytes)
                + " on average, and took " + Units.duration(nanos / messages) + " each in the library.");
        site.ifPresent(at ->
                evidence.add(Phrases.mostlyAt(at, at.time().nanos(), job.time().libraryNanos())));
        return Optional.of(new Finding(
                "small_messages",
                "The job sent many small messages",
                List.of(),
                site.map(JobProfile.Site::location).orElse(null),
                nanos,
                job.time().share(nanos),
                evidence,
                "Gather the values for one peer in an array and send them as one message.",
                List.of()));
    }
}
