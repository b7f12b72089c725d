package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Profile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The calls of a job's ranks, by operation. */
final class Operations {
    private final Map<String, Tally> tallies = new TreeMap<>();

    private static final class Tally {
        final Percentiles durations = new Percentiles();
        long nanos;

        JobProfile.Operation operation(String name) {
            return new JobProfile.Operation(
                    name, durations.count(), nanos, durations.at(50), durations.at(99), durations.at(100));
        }
    }

    void add(Profile.Operation operation) {
        Tally tally = tallies.computeIfAbsent(operation.name(), _ -> new Tally());
        tally.durations.add(operation.durations());
        tally.nanos += operation.nanos();
    }

    /** Returns the operations, the costliest first. */
    List<JobProfile.Operation> sorted() {
        return tallies.entrySet().stream()
                .map(entry -> entry.getValue().operation(entry.getKey()))
                .sorted(Comparator.comparingLong(operation -> -operation.nanos()))
                .toList();
    }
}
