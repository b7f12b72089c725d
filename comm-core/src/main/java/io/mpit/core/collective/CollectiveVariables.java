package io.mpit.core.collective;

import static io.mpit.core.CoreVariables.COMMUNICATOR;

import io.mpit.Enumeration;
import io.mpit.PvarClass;
import io.mpit.Scope;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.CvarBuilder;
import io.mpit.provider.Gauge;
import io.mpit.provider.Metric;
import io.mpit.provider.Provider;
import io.mpit.provider.Published;
import io.mpit.provider.PvarBuilder;
import io.mpit.provider.Setting;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The cvars that choose the algorithms of collectives, and the pvars that each family has on each communicator. */
public final class CollectiveVariables implements Provider {
    private static final Topic TOPIC = Topic.of("collectives", "Collective operations, by kind and communicator.");
    private static final String WHEN =
            " A communicator follows its rank 0's value, from when it is made or from its next blocking barrier.";

    static final Setting<Long> DIRECT_LIMIT = cvar(
                    "comm_collective_direct_limit",
                    "The most ranks for which collectives send straight to each rank, not through trees or rings.")
            .range(1, Tuning.MAX_DIRECT_LIMIT)
            .integer(Tuning.DEFAULT_DIRECT_LIMIT);

    static final Setting<Long> SHORT_LIMIT = cvar(
                    "comm_collective_short_limit",
                    "The most bytes for which collectives save rounds of messages rather than bytes moved.")
            .range(0, Tuning.MAX_SHORT_LIMIT)
            .size(Tuning.DEFAULT_SHORT_LIMIT);

    /** By family. Those with no choice come last, and are left out. */
    static final Setting<?>[] FORCED = declareAlgorithms();

    private static final List<Declarations> DECLARED = declarePvars();

    private record Declarations(
            Metric<Counter> calls,
            Metric<SharedCounter> time,
            @Nullable Metric<Counter> bytes,
            @Nullable Metric<Gauge> algorithm) {}

    /** For {@link java.util.ServiceLoader}. */
    public CollectiveVariables() {}

    private static CvarBuilder cvar(String name, String description) {
        return TOPIC.cvar(name, description + WHEN).scope(Scope.ALL_EQ).verbosity(Verbosity.TUNER_BASIC);
    }

    private static Setting<?>[] declareAlgorithms() {
        List<Setting<?>> settings = new ArrayList<>();
        for (Family family : Family.ALL) {
            if (!family.hasChoice()) continue;
            List<Algorithm> choices = new ArrayList<>(family.algorithms);
            choices.addFirst(Algorithm.AUTO);
            settings.add(cvar(
                            name(family, "algorithm"),
                            "The algorithm for " + family.label + "; auto chooses by ranks and bytes.")
                    .choice(Algorithm.AUTO, choices));
        }
        return settings.toArray(new Setting<?>[0]);
    }

    private static List<Declarations> declarePvars() {
        List<Declarations> all = new ArrayList<>();
        for (Family family : Family.ALL) {
            String calls = family.label + " collectives";
            all.add(new Declarations(
                    pvar(family, "calls", "Calls of " + calls + ", blocking or not.")
                            .unit(Unit.of("calls"))
                            .counter(),
                    pvar(family, "time", "Time in " + calls + ", from start to completion.")
                            .costly()
                            .sharedTimer(),
                    family == Family.BARRIER
                            ? null
                            : pvar(
                                            family,
                                            "bytes",
                                            "The larger of this rank's input and output, summed over " + calls + ".")
                                    .unit(Unit.BYTES)
                                    .aggregate(),
                    family.hasChoice()
                            ? pvar(family, "last_algorithm", "The algorithm that the latest " + family.label + " used.")
                                    .verbosity(Verbosity.TUNER_BASIC)
                                    .states(states(family))
                                    .gauge(PvarClass.STATE)
                            : null));
        }
        return all;
    }

    private static Enumeration states(Family family) {
        List<Enumeration.Item> items = new ArrayList<>(List.of(new Enumeration.Item("none", 0)));
        for (Algorithm algorithm : family.algorithms) {
            items.add(new Enumeration.Item(algorithm.name().toLowerCase(Locale.ROOT), items.size()));
        }
        return new Enumeration(name(family, "last_algorithm"), items);
    }

    private static PvarBuilder pvar(Family family, String what, String description) {
        return TOPIC.pvar(name(family, what), description).per(COMMUNICATOR).verbosity(Verbosity.USER_DETAIL);
    }

    private static String name(Family family, String what) {
        return "comm_" + family.label + "_" + what;
    }

    /** One family's values on one communicator. The standard lets one thread at a time start its collectives. */
    static final class Meters {
        private final Family family;
        private final Metric<SharedCounter> timeMetric;
        private final Counter calls;
        private final SharedCounter time;
        private final @Nullable Counter bytes;
        private final @Nullable Gauge algorithm;
        private Algorithm lastAlgorithm = Algorithm.AUTO;

        Meters(Family family, Published communicator) {
            Declarations declared = DECLARED.get(family.index());
            this.family = family;
            timeMetric = declared.time;
            calls = declared.calls.of(communicator);
            time = declared.time.of(communicator);
            bytes = declared.bytes == null ? null : declared.bytes.of(communicator);
            algorithm = declared.algorithm == null ? null : declared.algorithm.of(communicator);
        }

        /** Returns what to pass to {@link #end}, or 0 if the call is not timed. */
        long begin(Algorithm used, long dataBytes) {
            calls.increment();
            if (bytes != null) bytes.add(dataBytes);
            if (used != lastAlgorithm && algorithm != null) {
                lastAlgorithm = used;
                algorithm.set(family.algorithms.indexOf(used) + 1);
            }
            return timeMetric.enabled() ? System.nanoTime() | 1 : 0;
        }

        /** Any thread may finish a non-blocking collective. */
        void end(long begun) {
            time.add(Math.max(0, System.nanoTime() - begun));
        }
    }
}
