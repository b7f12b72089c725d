package io.mpit.job.launch;

import io.mpit.job.pmi.PmiService;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Decides from what the ranks did whether the job has failed, and whose fault it was. One failure sets off others,
 * and those may be the first to exit; so the blame goes by the order in which ranks began to leave.
 */
final class Verdict implements PmiService.Listener {
    private static final int RUNNING = -1;
    private static final int SIGNAL_STATUS_BASE = 128;
    private static final int MAX_RANKS_NAMED = 8;
    private static final Map<Integer, String> SIGNALS = Map.of(
            1, "SIGHUP", 2, "SIGINT", 3, "SIGQUIT", 4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV",
            13, "SIGPIPE", 15, "SIGTERM");

    private static final class Rank {
        final int number;
        boolean joined;
        boolean finalized;
        boolean missed;
        boolean departed;
        int status = RUNNING;

        @Nullable
        Outcome abort;

        Rank(int number) {
            this.number = number;
        }
    }

    private final List<Rank> ranks = new ArrayList<>();
    private final List<Rank> departures = new ArrayList<>();
    private @Nullable Outcome imposed;
    private @Nullable String absent;
    private int exited;
    private boolean failing;
    private boolean urgent;
    private boolean sealed;

    Verdict(int size) {
        for (int rank = 0; rank < size; rank++) ranks.add(new Rank(rank));
    }

    @Override
    public void joined(int rank) {
        ranks.get(rank).joined = true;
    }

    @Override
    public void finalized(int rank) {
        ranks.get(rank).finalized = true;
    }

    @Override
    public void leaving(int rank) {
        depart(ranks.get(rank));
    }

    @Override
    public void missed(int number) {
        Rank rank = ranks.get(number);
        if (rank.finalized) return;
        rank.missed = true;
        failing = true;
        depart(rank);
    }

    @Override
    public void neverArrived(BitSet numbers) {
        absent = name(numbers) + " did not reach Init within job_join_timeout";
    }

    @Override
    public void aborted(int number, int status) {
        Rank rank = ranks.get(number);
        String message = absent == null ? "rank " + number + " aborted the job with status " + status : absent;
        rank.abort = Outcome.failure(status, message);
        failing = true;
        urgent = true;
        depart(rank);
    }

    /** Returns the words for what the rank did. */
    String exited(int number, int status) {
        Rank rank = ranks.get(number);
        rank.status = status;
        exited++;
        failing |= status != 0;
        depart(rank);
        return cause(rank);
    }

    /** Counts a rank that was not started because the job had failed by then. */
    void neverStarted() {
        exited++;
    }

    /** Ends the job for a reason of the launcher's own, unless it has failed already. */
    void impose(Outcome outcome) {
        if (!failing) imposed = outcome;
        failing = true;
        urgent = true;
    }

    /** The launcher is about to end the ranks that remain. Their ends are not their fault. */
    void seal() {
        sealed = true;
    }

    /** The launcher is about to send SIGKILL. A rank that had begun to leave will now never give its own status. */
    void killRemaining() {
        departures.removeIf(rank -> rank.status == RUNNING && rank.abort == null && !rank.missed);
    }

    boolean allExited() {
        return exited == ranks.size();
    }

    boolean failing() {
        return failing;
    }

    /** Whether the ranks are to be ended at once, with no time to report an error of their own. */
    boolean urgent() {
        return urgent;
    }

    /** Call it once every rank has exited. */
    Outcome outcome() {
        if (imposed != null) return imposed;
        BitSet careless = new BitSet();
        for (Rank rank : departures) {
            if (rank.abort != null) return rank.abort;
            if (rank.status != 0) return Outcome.failure(rank.status, "rank " + rank.number + " " + cause(rank));
            if (rank.missed) {
                return Outcome.failure(1, "rank " + rank.number + " " + cause(rank) + " while other ranks needed it");
            }
            careless.set(rank.number, rank.joined && !rank.finalized);
        }
        return careless.isEmpty() ? Outcome.SUCCESS : new Outcome(false, 0, name(careless) + " did not call Finalize");
    }

    private void depart(Rank rank) {
        if (rank.departed || sealed) return;
        rank.departed = true;
        departures.add(rank);
    }

    private static String cause(Rank rank) {
        String signal = SIGNALS.get(rank.status - SIGNAL_STATUS_BASE);
        if (signal != null) {
            return "was killed by signal " + (rank.status - SIGNAL_STATUS_BASE) + " (" + signal + ", status "
                    + rank.status + ")";
        }
        if (rank.status != 0) return "exited with status " + rank.status;
        return rank.joined ? "ended without calling Finalize" : "ended without calling Init";
    }

    private static String name(BitSet numbers) {
        StringJoiner list = new StringJoiner(", ", numbers.cardinality() == 1 ? "rank " : "ranks ", "");
        numbers.stream().limit(MAX_RANKS_NAMED).forEach(number -> list.add(Integer.toString(number)));
        int more = numbers.cardinality() - MAX_RANKS_NAMED;
        return more > 0 ? list + " and " + more + " more" : list.toString();
    }
}
