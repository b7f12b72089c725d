package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Frame;
import io.mpit.sampler.profile.Slice;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Groups slices by the line of the program that they belong to. Takes one rank's slices after another's. */
final class Sites {
    static final Frame UNSEEN = new Frame("(line not seen)", "", 0, false);

    private final Map<Key, Tally> tallies = new HashMap<>();

    private record Key(Frame frame, String call) {}

    void add(int rank, Slice slice) {
        tallies.computeIfAbsent(new Key(slice.site().orElse(UNSEEN), slice.call()), _ -> new Tally())
                .add(rank, slice);
    }

    /** Returns the sites, the costliest first, for a job of which this many ranks were read. */
    List<JobProfile.Site> sorted(int ranks) {
        return tallies.entrySet().stream()
                .map(entry -> entry.getValue().site(entry.getKey(), ranks))
                .sorted(Comparator.comparingLong(
                                (JobProfile.Site site) -> -site.time().nanos())
                        .thenComparing(JobProfile.Site::id))
                .toList();
    }

    private static final class Tally {
        private final Split.Sum time = new Split.Sum();
        private final Map<String, Long> nanosByRegion = new TreeMap<>();
        private long samples;
        private int ranksSeen;
        private int currentRank = -1;
        private long currentNanos;
        private long minOfEarlierRanks = Long.MAX_VALUE;
        private long maxNanos = -1;
        private int maxRank;

        void add(int rank, Slice slice) {
            if (rank != currentRank) {
                if (ranksSeen++ > 0) minOfEarlierRanks = Math.min(minOfEarlierRanks, currentNanos);
                currentRank = rank;
                currentNanos = 0;
            }
            currentNanos += slice.nanos();
            if (currentNanos > maxNanos) {
                maxNanos = currentNanos;
                maxRank = rank;
            }
            time.add(slice.activity(), slice.nanos());
            nanosByRegion.merge(String.join("/", slice.region()), slice.nanos(), Long::sum);
            samples += slice.samples();
        }

        JobProfile.Site site(Key key, int ranks) {
            Frame frame = key.frame();
            // String.hashCode is specified, so the id is the same in every run and on every JVM.
            int hash = (frame.method() + " " + frame.location() + " " + key.call()).hashCode();
            return new JobProfile.Site(
                    HexFormat.of().toHexDigits(hash),
                    frame.location(),
                    frame.method(),
                    key.call(),
                    Collections.max(nanosByRegion.entrySet(), Map.Entry.comparingByValue())
                            .getKey(),
                    time.split(),
                    samples,
                    ranksSeen,
                    ranksSeen < ranks ? 0 : Math.min(minOfEarlierRanks, currentNanos),
                    maxNanos,
                    maxRank);
        }
    }
}
