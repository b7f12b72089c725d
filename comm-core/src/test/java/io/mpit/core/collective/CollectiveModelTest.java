package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.Ranks;
import io.mpit.core.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToIntFunction;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Holds every collective against the serial model in {@link Trial}. One job runs many trials, since jobs are slow. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, afterFailure = AfterFailureMode.PREVIOUS_SEED)
class CollectiveModelTest {
    private static final int PAIR_BYTES = 2 * Integer.BYTES;
    private static final int MOST_ALGORITHMS = 4;

    /** Sizes in pairs: none, few, and enough to pass the eager limit. */
    private static final int[] SIZES = {0, 1, 2, 3, 7, 20, 150, 1100};

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void eachAlgorithmAgreesWithTheModel(@ForAll @IntRange(min = 1, max = 9) int ranks) {
        Ranks.run(ranks, world -> {
            for (int position = 0; position < MOST_ALGORITHMS; position++) {
                try (Tunings tunings = new Tunings()) {
                    if (world.rank() == 0) forceAll(tunings, position);
                    world.collectives().barrier().run();
                }
                Random shared = new Random(100L * ranks + position);
                for (int round = 0; round < 3; round++) runAllKinds(world, shared, CollectiveModelTest::anySize);
            }
        });
    }

    @Property(tries = 8, seed = "5")
    void automaticChoiceAgreesOnBothSidesOfEachThreshold(
            @ForAll @IntRange(min = 2, max = 9) int ranks, @ForAll boolean areFew, @ForAll long seed) {
        int shortPairs = 32;
        int[] thresholds = {shortPairs / 16, shortPairs / ranks, shortPairs, shortPairs * ranks};
        try (Tunings tunings = new Tunings()) {
            tunings.set("comm_collective_short_limit", shortPairs * PAIR_BYTES);
            tunings.set("comm_collective_direct_limit", areFew ? ranks : ranks - 1);
            Ranks.run(ranks, world -> {
                Random shared = new Random(seed);
                for (int threshold : thresholds) {
                    runAllKinds(world, shared, _ -> threshold);
                    runAllKinds(world, shared, _ -> threshold + 1);
                }
            });
        }
    }

    @Property(tries = 8, seed = "7")
    void intercommunicatorsAgreeWithTheModel(
            @ForAll @IntRange(min = 1, max = 4) int left,
            @ForAll @IntRange(min = 1, max = 5) int right,
            @ForAll long seed) {
        Ranks.run(left + right, world -> {
            boolean isLeft = world.rank() < left;
            Communicator side = Objects.requireNonNull(Communicators.split(world, isLeft ? 0 : 1, -world.rank()));
            Communicator inter = Communicators.createIntercomm(side, 0, world, isLeft ? world.size() - 1 : left - 1, 3);
            Random shared = new Random(seed);
            for (int round = 0; round < 4; round++) runAllKinds(inter, shared, CollectiveModelTest::anySize);
        });
    }

    /** The same seed gives the same arguments, so the second call runs the first one's plan on other memory. */
    @Property(tries = 4, seed = "9")
    void repeatedCallsAgreeWithTheModel(@ForAll @IntRange(min = 1, max = 9) int ranks, @ForAll long seed) {
        Ranks.run(ranks, world -> {
            Random shared = new Random(seed);
            for (int round = 0; round < 4; round++) {
                for (Trial.Kind kind : Trial.Kind.values()) {
                    int pairs = anySize(shared);
                    long trialSeed = shared.nextLong();
                    for (int repeat = 0; repeat < 2; repeat++) {
                        Trial trial = new Trial(world, kind, pairs, trialSeed);
                        trial.plan().run();
                        trial.check();
                    }
                }
            }
        });
    }

    /** Past a segment of a reduction, and past every size at which the way of moving a message changes. */
    @Example
    void longVectorsAgreeWithTheModel() {
        Ranks.run(3, world -> {
            Random shared = new Random(11);
            runAllKinds(world, shared, _ -> 20_001);
            for (int position = 0; position < MOST_ALGORITHMS; position++) {
                try (Tunings tunings = new Tunings()) {
                    if (world.rank() == 0) forceAll(tunings, position);
                    world.collectives().barrier().run();
                }
                for (Trial.Kind kind : List.of(
                        Trial.Kind.REDUCE, Trial.Kind.ALLREDUCE, Trial.Kind.REDUCE_SCATTER, Trial.Kind.EXSCAN)) {
                    Trial trial = new Trial(
                            world, kind, kind == Trial.Kind.REDUCE_SCATTER ? 50_000 : 140_001, shared.nextLong());
                    trial.plan().run();
                    trial.check();
                }
            }
        });
    }

    private static void forceAll(Tunings tunings, int position) {
        for (Family family : Family.ALL) {
            if (family.hasChoice()) tunings.force(family, family.algorithms.get(position % family.algorithms.size()));
        }
    }

    private static int anySize(Random shared) {
        return SIZES[shared.nextInt(SIZES.length)];
    }

    /** About half are started, and stay under way while the rest run. */
    private static void runAllKinds(Communicator communicator, Random shared, ToIntFunction<Random> pairs) {
        List<Trial> trials = new ArrayList<>();
        List<Request> started =
                new ArrayList<>(List.of(communicator.collectives().barrier().start()));
        for (Trial.Kind kind : Trial.Kind.values()) {
            if (communicator.isInter() && (kind == Trial.Kind.SCAN || kind == Trial.Kind.EXSCAN)) continue;
            trials.add(new Trial(communicator, kind, pairs.applyAsInt(shared), shared.nextLong()));
            if (shared.nextBoolean()) started.add(trials.getLast().plan().start());
            else trials.getLast().plan().run();
        }
        for (Request request : started.reversed()) {
            communicator.endpoint().completions().await(request);
            request.requireSuccess();
        }
        trials.forEach(Trial::check);
    }
}
