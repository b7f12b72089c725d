package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile.Pair;
import io.mpit.analysis.text.Units;
import io.mpit.analysis.text.Words;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.analysis.trace.WaitState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one finding of all the wait states that have one kind and one rank at their root. */
final class TraceFindings {
    /** The table of wait states has the rest. */
    private static final int MOST_FINDINGS = 5;

    private record Cause(WaitState.Kind kind, int rank) {}

    private TraceFindings() {}

    static List<Finding> findings(TraceAnalysis trace) {
        Map<Cause, List<WaitState>> byCause = new LinkedHashMap<>();
        for (WaitState wait : trace.waitStates()) {
            byCause.computeIfAbsent(new Cause(wait.kind(), wait.rootCauseRank()), _ -> new ArrayList<>())
                    .add(wait);
        }
        return byCause.values().stream()
                .map(waits -> finding(trace, waits))
                .sorted(Comparator.comparingLong(finding -> -finding.nanos()))
                .limit(MOST_FINDINGS)
                .toList();
    }

    /** Returns what each rank sent to another and how long it waited for it, for the pairs that did either. */
    static List<Pair> pairs(TraceAnalysis trace) {
        Stream<Pair> sent = trace.traffic().stream()
                .map(pair -> new Pair(pair.sender(), pair.receiver(), pair.messages(), pair.bytes(), 0));
        Stream<Pair> waited = Stream.concat(trace.waitStates().stream(), trace.minorWaits().stream())
                .filter(wait -> wait.kind() != WaitState.Kind.WRONG_ORDER)
                .map(wait -> new Pair(wait.rank(), wait.causeRank(), 0, 0, wait.nanos()));
        Map<Pair, Pair> sums = new TreeMap<>(Comparator.comparingInt(Pair::from).thenComparingInt(Pair::to));
        Stream.concat(sent, waited).forEach(pair -> sums.merge(pair, pair, TraceFindings::sum));
        return List.copyOf(sums.values());
    }

    private static Pair sum(Pair a, Pair b) {
        return new Pair(
                a.from(), a.to(), a.messages() + b.messages(), a.bytes() + b.bytes(), a.waitNanos() + b.waitNanos());
    }

    private static Finding finding(TraceAnalysis trace, List<WaitState> worstFirst) {
        WaitState worst = worstFirst.getFirst();
        long nanos = worstFirst.stream().mapToLong(WaitState::nanos).sum();
        long calls = worstFirst.stream().mapToLong(WaitState::count).sum();
        String location = location(worst.site());
        Advice advice = Advice.forWaits(worst.kind().label());

        List<String> evidence = new ArrayList<>();
        evidence.add(Words.plural(calls, "call") + " lost " + Units.duration(nanos) + " in all.");
        evidence.add("Rank " + worst.rank() + " lost most: " + Units.duration(worst.nanos()) + " in "
                + worst.operation() + (location == null ? "" : " at " + location)
                + (worst.region().isEmpty() ? "" : ", in region " + worst.region()) + ".");
        List<Integer> between = worstFirst.stream()
                .map(WaitState::causeRank)
                .filter(rank -> rank != worst.rootCauseRank())
                .distinct()
                .toList();
        if (!between.isEmpty()) {
            evidence.add("The delay was passed on by " + Phrases.ranks(between) + ", late from waiting in turn.");
        }
        List<Integer> waiters =
                worstFirst.stream().map(WaitState::rank).distinct().toList();
        Finding finding = new Finding(
                advice.kind(),
                "Rank " + worst.rootCauseRank() + " made " + Phrases.ranks(waiters) + " wait " + advice.waitedFor(),
                List.of(worst.rootCauseRank()),
                location,
                nanos,
                (double) nanos / Math.max(1, trace.spanNanos()) / trace.size(),
                evidence,
                advice.text(),
                advice.settings());
        return worst.kind() == WaitState.Kind.WRONG_ORDER ? finding.alsoCountedIn("waits for a late sender") : finding;
    }

    /** Takes {@code Solver.java:42} from {@code pkg.Solver.exchange(Solver.java:42)}. */
    private static @Nullable String location(String site) {
        int open = site.lastIndexOf('(');
        return open >= 0 && site.endsWith(")") ? site.substring(open + 1, site.length() - 1) : null;
    }
}
