package io.mpit.analysis.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a job was slow.
 *
 * @param kind a fixed word for programs, such as {@code imbalance}
 * @param title what happened, in one sentence
 * @param causeRanks the ranks that made the others wait, if some did
 * @param location the line of the program to look at, such as {@code Solver.java:42}
 * @param nanos the time lost, summed over ranks
 * @param share that time as a share of all ranks' time, from 0 to 1
 * @param advice what to try
 * @param settings control variables to try together, each as {@code name=value}
 */
public record Finding(
        String kind,
        String title,
        List<Integer> causeRanks,
        @Nullable String location,
        long nanos,
        double share,
        List<String> evidence,
        String advice,
        List<String> settings) {
    /** The kind of a finding that some ranks have more to do than the rest. */
    public static final String IMBALANCE = "imbalance";

    public Finding {
        causeRanks = List.copyOf(causeRanks);
        evidence = List.copyOf(evidence);
        settings = List.copyOf(settings);
    }

    /** This finding, with a warning that its share must not be added to another's. */
    Finding alsoCountedIn(String other) {
        List<String> more = new ArrayList<>(evidence);
        more.add("This time may also be counted in " + other + ".");
        return new Finding(kind, title, causeRanks, location, nanos, share, more, advice, settings);
    }
}
