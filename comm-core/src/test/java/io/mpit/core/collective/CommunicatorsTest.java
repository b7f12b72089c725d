package io.mpit.core.collective;

import static io.mpit.core.collective.Calls.assertFails;
import static io.mpit.core.collective.Calls.finish;
import static io.mpit.core.collective.Calls.gathered;
import static io.mpit.core.collective.Communicators.UNDEFINED;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Binding;
import io.mpit.Mpit;
import io.mpit.core.Communicator;
import io.mpit.core.Ranks;
import io.mpit.core.SendMode;
import io.mpit.core.data.Datatype;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class CommunicatorsTest {
    @Test
    void splitOrdersByKeyThenByRank() {
        Ranks.run(7, world -> {
            int rank = world.rank();
            Communicator part = Communicators.split(world, rank == 3 ? UNDEFINED : rank % 2, rank == 4 ? -1 : 0);
            if (rank == 3) assertThat(part).isNull();
            else assertThat(gathered(part, rank)).isEqualTo(rank % 2 == 0 ? new int[] {4, 0, 2, 6} : new int[] {1, 5});
            assertFails(ErrorClass.ARG, () -> Communicators.split(world, -5, 0));

            Communicator node = Communicators.splitByNode(world, rank != 0, -rank);
            if (rank == 0) assertThat(node).isNull();
            else assertThat(gathered(node, rank)).containsExactly(6, 5, 4, 3, 2, 1);
        });
    }

    @Test
    void createTakesDisjointGroupsAndCreateGroupNeedsOnlyItsMembers() {
        Ranks.run(5, world -> {
            int rank = world.rank();
            Group group = rank < 2 ? Group.of(1, 0) : Group.of(4, 2);
            Communicator made = Communicators.create(world, group);
            if (rank == 3) assertThat(made).isNull();
            else assertThat(gathered(made, rank)).isEqualTo(group.worldRanks());
            assertFails(ErrorClass.GROUP, () -> Communicators.create(world, Group.of(5)));

            if (rank % 2 == 0) {
                Communicator even = Communicators.createGroup(world, Group.of(4, 0, 2), Integer.MAX_VALUE);
                assertThat(gathered(even, rank)).containsExactly(4, 0, 2);
            }
            assertThat(Communicators.createGroup(world, Group.EMPTY, 0)).isNull();
            assertThat(gathered(world, rank)).containsExactly(0, 1, 2, 3, 4);
        });
    }

    @Test
    void aDuplicateKeepsItsMessagesApartEvenThoseThatComeBeforeItIsMade() {
        Ranks.run(2, world -> {
            Duplication duplication = Communicators.startDup(world);
            int[] value = {0};
            if (world.rank() == 0) {
                finish(world, duplication.request());
                duplication.communicator().send(new int[] {1}, 1, Datatype.INT, 1, 0, SendMode.STANDARD);
                world.send(new int[] {2}, 1, Datatype.INT, 1, 0, SendMode.STANDARD);
                return;
            }
            world.receive(value, 1, Datatype.INT, Communicator.ANY_SOURCE, Communicator.ANY_TAG, Calls.NO_STATUS);
            assertThat(value).containsExactly(2);
            finish(world, duplication.request());
            duplication.communicator().receive(value, 1, Datatype.INT, 0, 0, Calls.NO_STATUS);
            assertThat(value).containsExactly(1);
        });
    }

    @Test
    void intercommunicatorsAreMadeDuplicatedSplitAndMerged() {
        Ranks.run(5, world -> {
            int rank = world.rank();
            boolean isEven = rank % 2 == 0;
            Communicator side = Communicators.split(world, rank % 2, 0);
            Communicator inter =
                    Communicators.createIntercomm(side, 1, side.rank() == 1 ? world : null, isEven ? 3 : 2, 9);
            int[] others = isEven ? new int[] {1, 3} : new int[] {0, 2, 4};
            assertThat(gathered(inter, rank)).isEqualTo(others);
            assertThat(gathered(Communicators.dup(inter), rank)).isEqualTo(others);
            assertThat(gathered(Communicators.merge(inter, isEven), rank)).containsExactly(1, 3, 0, 2, 4);
            assertThat(gathered(Communicators.merge(inter, true), rank)).containsExactly(0, 2, 4, 1, 3);

            Communicator pair = Communicators.split(inter, rank / 2, 0);
            if (rank == 4) assertThat(pair).isNull();
            else assertThat(gathered(pair, rank)).containsExactly(rank ^ 1);

            assertFails(ErrorClass.COMM, () -> Communicators.merge(world, true));
            assertFails(ErrorClass.COMM, () -> Communicators.map(inter, 1));
            assertFails(
                    side.rank() == 0 ? ErrorClass.RANK : ErrorClass.OTHER,
                    () -> Communicators.createIntercomm(side, 0, world, 5, 0));
        });
    }

    @Test
    void threadsMakeCommunicatorsAtOnceAndNoIdIsUsedTwice() {
        int threads = 3;
        int rounds = 40;
        Map<Long, String> madeAs = new ConcurrentHashMap<>();
        Ranks.run(3, world -> {
            List<CompletableFuture<Void>> running = new ArrayList<>();
            for (int thread = 0; thread < threads; thread++) {
                Communicator parent = Communicators.dup(world);
                int tag = thread;
                running.add(Ranks.inThread(() -> {
                    for (int round = 0; round < rounds; round++) {
                        try (Communicator made = switch (round % 3) {
                            case 0 -> Communicators.dup(parent);
                            case 1 -> Communicators.split(parent, 0, -parent.rank());
                            default -> Communicators.createGroup(world, world.group(), tag);
                        }) {
                            String name = tag + "/" + round;
                            assertThat(madeAs.computeIfAbsent(made.id(), _ -> name))
                                    .isEqualTo(name);
                            assertThat(gathered(made, tag)).containsExactly(tag, tag, tag);
                        }
                    }
                }));
            }
            running.forEach(CompletableFuture::join);
        });
        assertThat(madeAs).hasSize(threads * rounds);
    }

    @Test
    void aCollectiveOutlivesItsFreedCommunicator() {
        Ranks.run(3, world -> {
            int[] ranks = new int[3];
            Communicator brief = Communicators.dup(world);
            var request = brief.collectives()
                    .allGather(new int[] {world.rank()}, 1, Datatype.INT, ranks, 1, Datatype.INT)
                    .start();
            brief.free();
            assertFails(ErrorClass.COMM, () -> brief.collectives().barrier().run());
            finish(world, request);
            assertThat(ranks).containsExactly(0, 1, 2);
        });
    }

    @Test
    void aHundredThousandCommunicatorsLeaveNothingBehind() {
        Ranks.run(2, world -> {
            churn(world, 2_000);
            Footprint before = Footprint.of(world);
            churn(world, 100_000);
            Footprint after = Footprint.of(world);
            assertThat(after.objects).isEqualTo(before.objects);
            assertThat(after.pageBytes).isEqualTo(before.pageBytes);
            // Beans are registered and withdrawn in the background, so a few may lag.
            assertThat(after.beans).isLessThan(before.beans + 100);
            assertThat(after.heapBytes - before.heapBytes)
                    .as("under 20 bytes for each")
                    .isLessThan(4_000_000);
        });
    }

    private static void churn(Communicator world, int count) {
        IntStream.range(0, count).forEach(i -> {
            try (Communicator made = Communicators.dup(world)) {
                if (i % 64 == 0) made.collectives().barrier().run();
            }
        });
    }

    private record Footprint(int objects, long pageBytes, int beans, long heapBytes) {
        static Footprint of(Communicator world) throws Exception {
            world.collectives().barrier().run();
            try (Mpit mpit = Mpit.open()) {
                int beans = ManagementFactory.getPlatformMBeanServer()
                        .queryNames(new ObjectName("io.mpit:*"), null)
                        .size();
                System.gc();
                return new Footprint(
                        mpit.objects(new Binding("communicator")).size(),
                        Files.size(mpit.page().orElseThrow().path()),
                        beans,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            } finally {
                world.collectives().barrier().run();
            }
        }
    }
}
