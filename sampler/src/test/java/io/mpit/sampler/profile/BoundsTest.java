package io.mpit.sampler.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

/** However long a job runs, the sampler's tables stay small and lose no time. */
class BoundsTest {
    private static final long TICK = 100;

    @Property(tries = 30, seed = "1")
    void aHistoryKeepsSumsAndPeaksInAFewPoints(
            @ForAll @IntRange(min = 1, max = 100_000) int ticks, @ForAll @IntRange(max = 99_999) int spike) {
        History history = new History(TICK);
        for (int tick = 0; tick < ticks; tick++) {
            history.add("sum", "", Profile.Fold.SUM, 3);
            history.add("peak", "", Profile.Fold.MAX, tick == spike % ticks ? 9 : 1);
            history.advanceTo((tick + 1) * TICK);
        }

        Values ends = history.ends();
        assertThat(ends.size()).isBetween(Math.min(ticks, History.MOST_POINTS / 2), History.MOST_POINTS);
        assertThat(ends.get(ends.size() - 1)).isEqualTo((double) ticks * TICK);
        assertThat(history.series().getFirst().total()).isEqualTo(3.0 * ticks);
        Values peaks = history.series().getLast().points();
        for (int i = 0; i < ends.size(); i++) {
            double at = (double) (spike % ticks) * TICK;
            boolean holdsSpike = at < ends.get(i) && (i == 0 || at >= ends.get(i - 1));
            assertThat(peaks.get(i)).isEqualTo(holdsSpike ? 9 : 1);
        }
    }

    @Example
    void aLevelStaysBetweenItsReadings() {
        History history = new History(TICK);
        for (int tick = 0; tick < 5; tick++) {
            if (tick % 2 == 1) history.add("heap", "", Profile.Fold.MAX, tick);
            history.advanceTo((tick + 1) * TICK);
        }

        assertThat(history.series().getFirst().points()).isEqualTo(Values.of(1, 1, 1, 3, 3));
    }

    @Example
    void endlessNewStacksLoseDetailAndNoTime() {
        Samples samples = new Samples();
        for (int line = 1; line <= 50_000; line++) {
            StackTraceElement[] trace = {new StackTraceElement("Solver", "step", "Solver.java", line)};
            samples.add(
                    new Samples.Place("main", List.of(), Activity.COMPUTING, Slice.NO_PEER, CallStack.of(trace)), 7);
        }

        assertThat(samples.slices()).hasSize(Samples.MOST_SITES + 1);
        assertThat(nanos(samples.slices(), _ -> true)).isEqualTo(7 * 50_000);
    }

    @Property(tries = 200, seed = "1")
    void calibrationFollowsTheTimerAndKeepsTheLength(
            @ForAll @Size(min = 1, max = 20) List<Activity> seen, @ForAll @LongRange(max = 3000) long waited) {
        List<Slice> sampled = seen.stream()
                .map(activity -> new Slice("main", List.of(), activity, Slice.NO_PEER, "", List.of(), TICK, 1))
                .toList();
        long length = TICK * seen.size();
        long otherCalls =
                nanos(sampled, activity -> activity != Activity.COMPUTING && activity != Activity.LATE_SENDER);

        List<Slice> calibrated = Calibration.apply(sampled, Map.of(Activity.LATE_SENDER, waited));

        assertThat(nanos(calibrated, _ -> true)).isEqualTo(length);
        assertThat(nanos(calibrated, Activity.COMPUTING::equals)).isEqualTo(Math.max(0, length - waited - otherCalls));
        if (waited + otherCalls <= length) {
            assertThat(nanos(calibrated, Activity.LATE_SENDER::equals)).isEqualTo(waited);
        }
    }

    private static long nanos(List<Slice> slices, Predicate<Activity> counts) {
        return slices.stream()
                .filter(slice -> counts.test(slice.activity()))
                .mapToLong(Slice::nanos)
                .sum();
    }
}
