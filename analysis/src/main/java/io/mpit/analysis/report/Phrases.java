package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The parts that findings' sentences share. */
final class Phrases {
    private static final int MOST_RANGES = 8;

    private Phrases() {}

    /** Names ranks, or counts them if the list would be too long to read. */
    static String ranks(Collection<Integer> ranks) {
        String named = Words.ranks(ranks);
        return named.chars().filter(c -> c == ',').count() < MOST_RANGES ? named : Words.plural(ranks.size(), "rank");
    }

    static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** For example {@code Comm.recv at Solver.java:42, in region solve/exchange}. */
    static String place(JobProfile.Site site) {
        String what = site.call().isEmpty() ? withoutPackage(site.method()) : site.call();
        return what + " at " + site.location() + (site.region().isEmpty() ? "" : ", in region " + site.region());
    }

    /** Returns the call site at which most of some kind of time was spent. */
    static Optional<JobProfile.Site> costliest(JobProfile job, ToLongFunction<JobProfile.Site> nanos) {
        return job.callSites().stream()
                .filter(site -> site.hasLine() && nanos.applyAsLong(site) > 0)
                .max(Comparator.comparingLong(nanos));
    }

    /** For example {@code 80% of that time is in Comm.recv at Solver.java:42.} */
    static String mostlyAt(JobProfile.Site site, long nanos, long ofNanos) {
        return Units.percent((double) nanos / ofNanos) + " of that time is in " + place(site) + ".";
    }

    /** Returns the ranks whose time is at least half of the longest. */
    static List<Integer> leaders(Map<Integer, Long> nanosByRank) {
        long longest = nanosByRank.values().stream().max(Long::compare).orElse(0L);
        return nanosByRank.entrySet().stream()
                .filter(entry -> entry.getValue() >= longest / 2)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private static String withoutPackage(String method) {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
    }
}
