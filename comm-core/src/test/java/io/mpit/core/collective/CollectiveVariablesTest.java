package io.mpit.core.collective;

import static io.mpit.core.collective.Calls.finish;
import static io.mpit.core.data.Datatype.INT;
import static io.mpit.core.data.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.core.Communicator;
import io.mpit.core.Ranks;
import io.mpit.core.group.Cartesian;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveVariablesTest {
    private static final int RANKS = 3;

    @Test
    void eachFamilyCountsItsOwnCallsBytesAndTimeOnItsOwnCommunicator() {
        Ranks.run(RANKS, world -> {
            Communicator ring = ring(world);
            for (Family called : Family.ALL) {
                try (Mpit mpit = Mpit.open();
                        Session session = mpit.newSession()) {
                    Map<String, PvarHandle> handles = new HashMap<>();
                    for (Pvar pvar : mpit.pvars()) {
                        if (pvar.category().equals("collectives")
                                && !pvar.name().endsWith("algorithm")
                                && !pvar.name().startsWith("comm_collectives")) {
                            handles.put(pvar.name(), session.handle(pvar, ring));
                        }
                    }
                    PvarHandle programsMessages = session.handle(mpit.pvar("comm_messages_sent"), ring);
                    session.startAll();
                    long start = System.nanoTime();
                    plan(called, ring).run();
                    finish(ring, plan(called, ring).start());
                    long elapsed = System.nanoTime() - start;
                    Communicators.dup(ring).collectives().barrier().run();

                    String prefix = "comm_" + called.label;
                    assertThat(handles.remove(prefix + "_calls").readLong()).isEqualTo(2);
                    assertThat(handles.remove(prefix + "_time").readLong()).isBetween(1L, elapsed);
                    if (called != Family.BARRIER) {
                        assertThat(handles.remove(prefix + "_bytes").readLong())
                                .as(prefix)
                                .isEqualTo(2 * bytes(called, ring.rank()));
                    }
                    assertThat(handles)
                            .hasSizeGreaterThan(20)
                            .allSatisfy((name, other) ->
                                    assertThat(other.readLong()).as(name).isZero());
                    assertThat(programsMessages.readLong()).isZero();
                }
            }
        });
    }

    @Test
    void aForcedAlgorithmIsUsedFromTheNextBarrierAndShown() {
        Ranks.run(RANKS, world -> {
            for (Family family : Family.ALL.stream().filter(Family::hasChoice).toList()) {
                assertThat(lastAlgorithm(Communicators.dup(world), family)).isEqualTo("none");
                String before = label(family.algorithms.getFirst());
                for (Algorithm algorithm : family.algorithms) {
                    try (Tunings tunings = new Tunings()) {
                        if (world.rank() == 0) tunings.force(family, algorithm);
                        finish(world, plan(family, world).start());
                        assertThat(lastAlgorithm(world, family)).isEqualTo(before);
                        world.collectives().barrier().run();
                    }
                    finish(world, plan(family, world).start());
                    before = label(algorithm);
                    assertThat(lastAlgorithm(world, family)).isEqualTo(before);
                }
            }
        });
    }

    @Test
    void anAlgorithmOfAnotherFamilyIsRefused() {
        try (Tunings tunings = new Tunings()) {
            assertThatThrownBy(() -> tunings.force(Family.BCAST, Algorithm.RING))
                    .isInstanceOf(MpitException.class)
                    .hasMessageContaining("binomial");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BARRIER, 8, 0, DIRECT",
        "BARRIER, 9, 0, DISSEMINATION",
        "ALLREDUCE, 8, 8192, DIRECT",
        "ALLREDUCE, 8, 8193, REDUCE_SCATTER",
        "ALLREDUCE, 9, 8192, RECURSIVE_DOUBLING",
        "ALLREDUCE, 9, 8193, RECURSIVE_HALVING",
        "BCAST, 10, 81920, BINOMIAL",
        "BCAST, 10, 81921, SCATTER_ALLGATHER",
        "GATHER, 9, 512, BINOMIAL",
        "GATHER, 9, 513, LINEAR",
        "ALLTOALL, 256, 512, BRUCK",
        "ALLTOALL, 256, 513, DIRECT",
        "ALLTOALL, 257, 513, PAIRWISE"
    })
    void theDefaultsChooseAsTheManualSays(Family family, int ranks, long bytes, Algorithm expected) {
        assertThat(Tuning.choose(Tuning.current(), family, ranks, bytes)).isEqualTo(expected);
    }

    private static Communicator ring(Communicator world) {
        return Communicators.createCartesian(world, new Cartesian(new int[] {RANKS}, new boolean[] {true}));
    }

    /** Every block is five ints. */
    private static Collective plan(Family family, Communicator communicator) {
        Collectives c = communicator.collectives();
        int[] in = new int[5 * RANKS];
        int[] out = new int[5 * RANKS];
        return switch (family) {
            case BARRIER -> c.barrier();
            case BCAST -> c.bcast(in, 5, INT, 0);
            case GATHER -> c.gather(in, 5, INT, out, 5, INT, 0);
            case SCATTER -> c.scatter(in, 5, INT, out, 5, INT, 0);
            case ALLGATHER -> c.allGather(in, 5, INT, out, 5, INT);
            case ALLTOALL -> c.allToAll(in, 5, INT, out, 5, INT);
            case REDUCE -> c.reduce(in, out, 5, INT, SUM, 0);
            case ALLREDUCE -> c.allReduce(in, out, 5, INT, SUM);
            case REDUCE_SCATTER -> c.reduceScatterBlock(in, out, 5, INT, SUM);
            case SCAN -> c.scan(in, out, 5, INT, SUM);
            case NEIGHBOR -> c.neighborAllGather(in, 5, INT, out, 5, INT);
        };
    }

    private static long bytes(Family family, int rank) {
        return switch (family) {
            case GATHER, SCATTER -> rank == 0 ? 60 : 20;
            case ALLGATHER, ALLTOALL, REDUCE_SCATTER -> 60;
            case NEIGHBOR -> 40;
            default -> 20;
        };
    }

    private static String lastAlgorithm(Communicator communicator, Family family) {
        try (Mpit mpit = Mpit.open();
                Session session = mpit.newSession()) {
            Pvar pvar = mpit.pvar("comm_" + family.label + "_last_algorithm");
            PvarHandle handle = session.handle(pvar, communicator);
            handle.start();
            return pvar.enumeration().nameOf(handle.readLong());
        }
    }

    private static String label(Algorithm algorithm) {
        return algorithm.name().toLowerCase(Locale.ROOT);
    }
}
