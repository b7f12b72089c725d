package io.mpit.analysis.hang;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.analysis.hang.RankState.Condition;
import io.mpit.analysis.hang.Wait.Cause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    private static final long WORLD = 1;

    /** A rank under construction, three seconds into its waits. */
    private static final class Rank {
        final List<BlockedThread> blocked = new ArrayList<>();
        final List<Envelope> unexpected = new ArrayList<>();
        final Map<Integer, RankState.Link> links = new HashMap<>();
        Condition condition = Condition.RUNNING;
        boolean othersMayCall;
        long collectivesBegun;

        Rank in(String operation, Cause cause, int peer, int tag) {
            long instance = cause == Cause.COLLECTIVE ? ++collectivesBegun : 0;
            Wait wait = new Wait(operation, cause, new Envelope(WORLD, peer, tag, 1 << 20, 0), instance);
            blocked.add(new BlockedThread(1, false, List.of(wait)));
            return this;
        }

        RankState state(int rank, int size) {
            return new RankState(
                    rank,
                    condition,
                    3_000_000_000L,
                    othersMayCall,
                    false,
                    blocked,
                    List.of(),
                    RankState.Queue.EMPTY,
                    new RankState.Queue(unexpected.size(), unexpected),
                    links,
                    Map.of(WORLD, new RankState.Membership("world", size, collectivesBegun)));
        }
    }

    private static Rank receivingFrom(int peer) {
        return new Rank().in("recv", Cause.MESSAGE, peer, 7);
    }

    private static JobState job(int size, Rank... ranks) {
        return new JobState(
                size,
                IntStream.range(0, ranks.length)
                        .mapToObj(rank -> ranks[rank].state(rank, size))
                        .toList());
    }

    private static List<String> summaries(JobState job) {
        return Diagnosis.of(job).findings().stream().map(HangFinding::summary).toList();
    }

    @Test
    void namesTheCycleAndThoseBehindIt() {
        Diagnosis diagnosis = Diagnosis.of(job(3, receivingFrom(1), receivingFrom(2), receivingFrom(1)));
        assertThat(diagnosis.stuck()).containsExactly(0, 1, 2);
        assertThat(diagnosis.findings())
                .containsExactly(new HangFinding(
                        HangFinding.Kind.DEADLOCK,
                        List.of(1, 2),
                        "deadlock: rank 1 -> rank 2 -> rank 1",
                        List.of(
                                "rank 1 has waited 3 s in recv for a message from rank 2 (tag 7, communicator \"world\")",
                                "rank 2 has waited 3 s in recv for a message from rank 1 (tag 7, communicator \"world\")",
                                "rank 0 is stuck as well")));
    }

    @Test
    void sendsThatMeetHeadOnGetAdvice() {
        JobState job = job(2, new Rank().in("send", Cause.RECEIVER, 1, 0), new Rank().in("send", Cause.RECEIVER, 0, 0));
        assertThat(Diagnosis.of(job).findings().getFirst().details().toString())
                .contains("comm_eager_limit", "sendRecv");
    }

    @Test
    void aMessageOnItsWayToAStoppedRankIsNoDeadlock() {
        Rank sender = receivingFrom(1);
        sender.links.put(1, new RankState.Link(1, 0));
        Rank stopped = receivingFrom(0);
        stopped.condition = Condition.STOPPED;
        assertThat(summaries(job(2, sender, stopped))).containsExactly("rank 1 is stopped or frozen");
    }

    @Test
    void aWildcardIsStuckOnlyIfEveryMemberIsSeenAndStuck() {
        Rank master = receivingFrom(Envelope.ANY);
        assertThat(summaries(job(3, master, receivingFrom(0), new Rank()))).isEmpty();
        assertThat(summaries(job(3, master, receivingFrom(0)))).containsExactly("cannot see rank 2 of 3");
        assertThat(summaries(job(2, master, receivingFrom(0)))).containsExactly("deadlock: rank 0 -> rank 1 -> rank 0");
    }

    @Test
    void anotherThreadMayStillBreakACycle() {
        Rank threaded = receivingFrom(0);
        threaded.othersMayCall = true;
        JobState job = job(2, receivingFrom(1), threaded);
        assertThat(Diagnosis.of(job).deadlocked()).isFalse();
        assertThat(summaries(job)).containsExactly("waiting in a circle: rank 0 -> rank 1 -> rank 0");
    }

    @Test
    void aSecondLookClearsARankThatMoved() {
        JobState later = job(2, receivingFrom(1), receivingFrom(0));
        assertThat(Diagnosis.of(later, later).deadlocked()).isTrue();
        assertThat(Diagnosis.of(job(2, receivingFrom(1), new Rank()), later).deadlocked())
                .isFalse();
    }

    @Test
    void namesEveryRankMissingFromACollective() {
        JobState job = job(3, new Rank().in("barrier", Cause.COLLECTIVE, 1, 0), new Rank(), new Rank());
        assertThat(summaries(job))
                .containsExactly(
                        "ranks 1, 2 are missing from barrier, collective number 1 on communicator \"world\"",
                        "rank 0 waits for rank 1, which is busy");
    }

    @Test
    void namesCollectivesThatDiffer() {
        JobState job = job(
                2, new Rank().in("barrier", Cause.COLLECTIVE, 1, 0), new Rank().in("bcast", Cause.COLLECTIVE, 0, 0));
        assertThat(summaries(job)).contains("ranks disagree on collective number 1 on communicator \"world\"");
    }

    @Test
    void namesAnEndedPeerAndAWrongTag() {
        Rank receiver = receivingFrom(1);
        receiver.unexpected.add(new Envelope(WORLD, 1, 8, 4, 0));
        Rank dead = new Rank();
        dead.condition = Condition.DEAD;
        assertThat(summaries(job(2, receiver, dead)))
                .containsExactly(
                        "rank 0 waits for rank 1, which has died",
                        "near miss: rank 0 holds a message that would match but for its tag");
    }

    @Test
    void aLongChainBehindOneBusyRankIsNoDeadlock() {
        Rank[] chain = new Rank[20_000];
        for (int rank = 0; rank < chain.length - 1; rank++) chain[rank] = receivingFrom(rank + 1);
        chain[chain.length - 1] = new Rank();
        assertThat(summaries(job(chain.length, chain)))
                .containsExactly("rank 19998 waits for rank 19999, which is busy");
    }
}
