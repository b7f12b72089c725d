package io.mpit.analysis.trace;

import static io.mpit.analysis.trace.WaitState.Kind.LATE_RECEIVER;
import static io.mpit.analysis.trace.WaitState.Kind.LATE_SENDER;
import static io.mpit.analysis.trace.WaitState.Kind.WAIT_AT_COLLECTIVE;
import static io.mpit.analysis.trace.WaitState.Kind.WRONG_ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitStatesTest {
    private static final long MS = 1_000_000;

    @TempDir
    Path directory;

    private RankScript zero;
    private RankScript one;
    private RankScript two;
    private TraceAnalysis analysis;

    @BeforeEach
    void startRanks() throws IOException {
        zero = new RankScript(directory, 0, 3);
        one = new RankScript(directory, 1, 3);
        two = new RankScript(directory, 2, 3);
    }

    /** Ends the ranks, the last one last, and returns each finding's kind, rank, cause and milliseconds. */
    private List<Tuple> findings(long endMillis) throws IOException {
        zero.end(endMillis * MS - 2);
        one.end(endMillis * MS - 1);
        two.end(endMillis * MS);
        analysis = TraceAnalysis.of(Trace.open(directory), _ -> {});
        return analysis.waitStates().stream()
                .map(wait -> tuple(wait.kind(), wait.rank(), wait.causeRank(), (int) (wait.nanos() / MS)))
                .toList();
    }

    @Test
    void aChainNamesTheLateRankAndTheOneBehindIt() throws IOException {
        zero.event(EventKind.REGION_ENTERED, 0, "solve");
        zero.event(EventKind.REGION_LEFT, 300 * MS, "solve");
        zero.send(300 * MS, 301 * MS, 1, 0, false);
        one.receive(0, 301 * MS, 0, 0);
        one.send(320 * MS, 321 * MS, 2, 0, false);
        two.event(EventKind.REGION_ENTERED, 0, "collect");
        two.enter(0, "recv");
        two.complete(321 * MS, 1, 0);
        two.event(EventKind.CALL_SITE, 321 * MS, "Main.main(Main.java:7)");
        two.leave(321 * MS, "recv");

        assertThat(findings(330)).containsExactly(tuple(LATE_SENDER, 2, 1, 320), tuple(LATE_SENDER, 1, 0, 300));
        assertThat(analysis.waitStates().getFirst())
                .isEqualTo(new WaitState(
                        LATE_SENDER, 2, 1, 320 * MS, 1, 320 * MS, 0, "recv", "Main.main(Main.java:7)", "collect"));
        assertThat(analysis.criticalPath().shares())
                .containsExactly(
                        new CriticalPath.Share(0, "solve", 300 * MS),
                        new CriticalPath.Share(1, "", 20 * MS),
                        new CriticalPath.Share(2, "collect", 10 * MS));
    }

    @Test
    void waitingWhileAnEarlierMessageLiesUnreceivedIsWrongOrder() throws IOException {
        zero.send(200 * MS, 201 * MS, 2, 0, false);
        one.send(50 * MS, 51 * MS, 2, 0, false);
        two.receive(0, 201 * MS, 0, 0);
        two.receive(202 * MS, 203 * MS, 1, 0);

        assertThat(findings(210)).containsExactly(tuple(LATE_SENDER, 2, 0, 200), tuple(WRONG_ORDER, 2, 0, 150));
    }

    @Test
    void aCancelledSendIsNotPassedOver() throws IOException {
        zero.send(200 * MS, 201 * MS, 2, 0, false);
        one.send(50 * MS, 51 * MS, 2, 0, true);
        two.receive(0, 201 * MS, 0, 0);

        assertThat(findings(210)).containsExactly(tuple(LATE_SENDER, 2, 0, 200));
    }

    @Test
    void aWaitForManyIsChargedOnceToTheLatestThatItNeeded() throws IOException {
        zero.send(100 * MS, 101 * MS, 2, 0, false);
        zero.receive(205 * MS, 206 * MS, 2, 0);
        one.send(200 * MS, 201 * MS, 2, 0, false);
        two.message(EventKind.SEND_POSTED, 0, 0, 0, 0);
        two.enter(0, "waitall");
        two.message(EventKind.MESSAGE_MATCHED, 101 * MS, 0, 0, 0);
        two.complete(210 * MS, 1, 0);
        two.message(EventKind.RECEIVE_COMPLETED, 210 * MS, 0, 0, 0);
        two.message(EventKind.SEND_COMPLETED, 210 * MS, 0, 0, 0);
        two.leave(210 * MS, "waitall");

        assertThat(findings(220)).containsExactly(tuple(LATE_SENDER, 2, 1, 200));
    }

    @Test
    void aProbeWaitsForTheSender() throws IOException {
        zero.send(100 * MS, 101 * MS, 1, 0, false);
        one.enter(0, "probe");
        one.message(EventKind.MESSAGE_QUEUED, 101 * MS, 0, 0, 0);
        one.leave(102 * MS, "probe");
        one.receive(103 * MS, 104 * MS, 0, 0);

        assertThat(findings(110)).containsExactly(tuple(LATE_SENDER, 1, 0, 100));
    }

    @Test
    void anEagerSendThatFindsNoRoomWaitsForTheReceiver() throws IOException {
        zero.enter(0, "send");
        zero.message(EventKind.SEND_POSTED, 0, 1, 0, 0);
        zero.event(EventKind.WAIT_BEGUN, 0, "waiting_for_space", 1);
        zero.event(EventKind.WAIT_ENDED, 100 * MS, "waiting_for_space");
        zero.message(EventKind.SEND_COMPLETED, 100 * MS, 1, 0, 0);
        zero.leave(100 * MS, "send");
        one.receive(99 * MS, 101 * MS, 0, 0);

        assertThat(findings(110)).containsExactly(tuple(LATE_RECEIVER, 0, 1, 100));
    }

    @Test
    void aReceiveWaitsForASenderThatPostedEarlyButThenStayedOutOfTheLibrary() throws IOException {
        zero.enter(0, "isend");
        zero.message(EventKind.SEND_POSTED, 0, 1, 0, 0);
        zero.leave(1, "isend");
        zero.enter(110 * MS, "wait");
        zero.message(EventKind.SEND_COMPLETED, 111 * MS, 1, 0, 1);
        zero.leave(111 * MS, "wait");
        one.enter(10 * MS, "recv");
        one.message(EventKind.MESSAGE_MATCHED, 10 * MS, 0, 0, 0);
        one.event(EventKind.WAIT_BEGUN, 11 * MS, "waiting_for_message", 0);
        one.event(EventKind.WAIT_ENDED, 111 * MS, "waiting_for_message");
        one.message(EventKind.RECEIVE_COMPLETED, 112 * MS, 0, 0, 0);
        one.leave(112 * MS, "recv");

        assertThat(findings(120)).containsExactly(tuple(LATE_SENDER, 1, 0, 100));
    }

    @Test
    void aMemberThatArrivesAfterARankHasLeftDidNotHoldItUp() throws IOException {
        zero.collective(100 * MS, 101 * MS, "bcast", 0);
        one.collective(0, 102 * MS, "bcast", 0);
        two.collective(200 * MS, 201 * MS, "bcast", 0);

        assertThat(findings(210)).containsExactly(tuple(WAIT_AT_COLLECTIVE, 1, 0, 100));
    }

    @Test
    void aSendThatItsThreadRecordedLateStillCounts() throws IOException {
        zero.thread(2);
        zero.enter(150 * MS, "test");
        zero.leave(151 * MS, "test");
        zero.thread(1);
        zero.send(100 * MS, 152 * MS, 1, 0, false);
        one.receive(0, 101 * MS, 0, 0);

        assertThat(findings(160)).containsExactly(tuple(LATE_SENDER, 1, 0, 100));
    }

    @Test
    void smallWaitsAreNoFinding() throws IOException {
        for (int step = 1; step <= 100; step++) {
            zero.collective(step * 100L * MS, (step * 100 + 3) * MS, "allreduce", step);
            one.collective((step * 100 + 1) * MS, (step * 100 + 3) * MS, "allreduce", step);
            two.collective((step * 100 + 2) * MS, (step * 100 + 3) * MS, "allreduce", step);
        }

        assertThat(findings(10_010)).isEmpty();
        assertThat(analysis.minorWaits()).extracting(WaitState::nanos).containsExactly(200 * MS, 100 * MS);
    }

    @Test
    void messagesThatStraddleAPauseAreNoFinding() throws IOException {
        zero.send(10 * MS, 11 * MS, 2, 0, false);
        zero.send(500 * MS, 501 * MS, 2, 1, false);
        one.event(EventKind.PAUSED, 0);
        one.event(EventKind.RESUMED, 350 * MS);
        two.event(EventKind.PAUSED, 20 * MS);
        two.event(EventKind.RESUMED, 300 * MS);
        two.receive(310 * MS, 340 * MS, 1, 0);
        two.receive(400 * MS, 501 * MS, 0, 1);

        assertThat(findings(510)).containsExactly(tuple(LATE_SENDER, 2, 0, 100));
        assertThat(analysis.minorWaits()).isEmpty();
        assertThat(analysis.gaps().warnings()).isEmpty();
    }
}
