package io.mpit.system.live;

import static io.mpit.system.live.Ranks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.analysis.live.Hangs;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.Watchlist;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code mpit queues} on real jobs that hang, and on some that only seem to. */
class StuckTest {
    private static final int DEADLOCK = 3;
    private static final String CYCLE = "deadlock: rank 0 -> rank 1 -> rank 2 -> rank 0";

    private final Path folder;
    private final MpitCommand mpit;

    StuckTest(@TempDir Path folder) {
        this.folder = folder;
        mpit = new MpitCommand(folder);
    }

    @Test
    void aCycleIsNamedLiveInSnapshotsOfTwoNodesAndAfterTheJobIsKilled() throws IOException {
        Path first = folder.resolve("first node");
        Path second = folder.resolve("second node");
        try (Running job = start(3, "ring")) {
            Ranks ranks = Ranks.of(job, 3);
            assertThat(queuesOnceItSays(CYCLE).exitedWith(DEADLOCK).out())
                    .containsPattern(
                            "rank 2 has waited .* in recv for a message from rank 0 \\(tag 7, communicator \"MPI_COMM_WORLD");

            mpit.command("snapshot", first).run().succeeded();
            JsonNode copy = json(mpit.command("snapshot", second, "--rank", 2, "--json")
                    .run()
                    .succeeded());
            Files.delete(first.resolve(Path.of(copy.get(0).get("page").asText()).getFileName()));

            job.signal("STOP");
            for (int rank = 0; rank < 3; rank++) ranks.signal(rank, "STOP");
            queuesOnceItSays("ranks 0-2 are stopped").exitedWith(DEADLOCK);
            for (int rank = 0; rank < 3; rank++) ranks.signal(rank, "KILL");
        }
        assertThat(queuesOnceItSays("ranks 0-2: dead").exitedWith(DEADLOCK).out())
                .contains(CYCLE);

        assertThat(queues("--page", first).succeeded().out())
                .contains("cannot see rank 2 of 3")
                .doesNotContain("deadlock");
        assertThat(queues("--page", first, "--page", second)
                        .exitedWith(DEADLOCK)
                        .out())
                .contains(CYCLE);
    }

    @Test
    void headOnSendsAWrongTagAndManyRequestsAreEachExplained() throws IOException {
        try (Running job = start(5, "pairs")) {
            Ranks.of(job, 5);
            String text = queuesOnceItSays("rank 4 is stuck as well")
                    .exitedWith(DEADLOCK)
                    .out();

            assertThat(text)
                    .contains("deadlock: rank 0 -> rank 1 -> rank 0", "to receive 1 MiB", "use sendRecv")
                    .contains("near miss: rank 2 holds a message that would match but for its tag", "posted (992 more)")
                    .doesNotContain("\u001b", "\n<script>");
            JsonNode diagnosis = json(queues("--json").exitedWith(DEADLOCK));
            assertThat(diagnosis.get("stuck")).hasToString("[0,1,2,3,4]");
            assertThat(diagnosis.at("/ranks/2/unexpected/0/tag").asInt()).isEqualTo(8);
            assertThat(diagnosis.at("/ranks/2/unexpected/0/communicator").asText())
                    .isEqualTo(KnownTraffic.HOSTILE);
            assertThat(diagnosis.at("/ranks/4/postedLength").asInt()).isEqualTo(1000);
            assertThat(mpit.command("top", "-n", 1, "-d", "0.3")
                            .run()
                            .succeeded()
                            .out())
                    .contains("RANK", "waiting")
                    .doesNotContain("\u001b");
        }
    }

    @Test
    void aRankThatIsMissingFromACollectiveIsNamed() {
        try (Running job = start(3, "missing")) {
            Ranks.of(job, 3);
            assertThat(queuesOnceItSays("deadlock").exitedWith(DEADLOCK).out())
                    .contains("rank 2 is missing from barrier", "rank 2 is blocked in recv");
        }
    }

    @Test
    void ranksThatCallDifferentCollectivesAreNamed() {
        try (Running job = start(2, "mismatch")) {
            Ranks.of(job, 2);
            assertThat(queuesOnceItSays("deadlock").exitedWith(DEADLOCK).out())
                    .contains("ranks disagree on collective number", "rank 0 waits in bcast", "rank 1 waits in reduce");
        }
    }

    @Test
    void aSlowRankIsNoDeadlockAndAKilledOneCanStillBeRead() {
        try (Running job = start(3, "slow")) {
            Ranks ranks = Ranks.of(job, 3);
            assertThat(queuesOnceItSays("rank 1: blocked in recv", "rank 2: blocked in barrier")
                            .succeeded()
                            .out())
                    .contains("for rank 0, which is busy")
                    .doesNotContain("deadlock");

            // Stopped, the others cannot notice the death and end.
            job.signal("STOP");
            ranks.signal(1, "STOP");
            ranks.signal(2, "STOP");
            ranks.signal(0, "KILL");

            queuesOnceItSays("for rank 0, which has died").succeeded();
            Result barriers = mpit.command("get", "--pid", ranks.pid(0), "comm_barrier_calls")
                    .run();
            assertThat(barriers.succeeded().out()).isEqualTo("1\n");
        }
    }

    @Test
    void aCycleThatAnotherThreadCanBreakIsNoDeadlock() {
        try (Running job = start(2, "threaded")) {
            Ranks.of(job, 2);
            assertThat(queuesOnceItSays("waiting in a circle").succeeded().out())
                    .doesNotContain("deadlock");

            job.send("go");
            job.await().succeeded();
        }
    }

    @Test
    void aTokenThatGoesRoundSlowlyIsNeverADeadlock() throws InterruptedException {
        try (Running job = mpit.run(3, List.of("--set", "comm_spin_limit=0", Ranks.SMALL), Stuck.class, "relay")
                        .start();
                Watchlist watchlist = new Watchlist(warning -> {})) {
            Ranks.of(job, 3);
            watchlist.addFolder(mpit.pages());
            for (int looksAtSleepers = 0; looksAtSleepers < 500; ) {
                WatchedJob watched = watchlist.look().getFirst();
                var diagnosis = Hangs.diagnose(watchlist, watched);
                assertThat(diagnosis.deadlocked()).as("%s", diagnosis).isFalse();
                if (diagnosis.job().ranks().stream()
                                .filter(rank -> !rank.blocked().isEmpty())
                                .count()
                        >= 2) {
                    looksAtSleepers++;
                }
            }
        }
    }

    private Running start(int size, String way) {
        return mpit.run(size, Ranks.SMALL, Stuck.class, way).start();
    }

    private Result queues(Object... options) {
        return mpit.command("queues", List.of(options)).run();
    }

    private Result queuesOnceItSays(String... texts) {
        return eventually()
                .until(this::queues, result -> List.of(texts).stream().allMatch(result.out()::contains));
    }

    private static JsonNode json(Result result) throws IOException {
        return new ObjectMapper().readTree(result.out());
    }
}
