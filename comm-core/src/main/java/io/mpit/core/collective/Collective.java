package io.mpit.core.collective;

import io.mpit.core.Call;
import io.mpit.core.Communicator;
import io.mpit.core.Operation;
import io.mpit.core.Request;
import io.mpit.core.Task;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's plan for a collective call. The thread that asked for it calls {@link #run} or {@link #start} once, before
 * it plans another: the object is then used again.
 */
public final class Collective {
    static final int NO_ROOT = -1;

    final Schedule schedule = new Schedule();
    final Arguments arguments = new Arguments();
    private final Runner runner;
    private final Execution execution;

    private @Nullable Collectives origin;
    private Operation operation = Operation.NONE;
    private Family family = Family.BARRIER;
    private long tuning;
    private Algorithm algorithm = Algorithm.AUTO;
    private int rootWorldRank;
    private long bytes;

    /** Fails the call on this rank only, once the others have been served. */
    private @Nullable CommException refusal;

    /** Whether it has been handed out, and has yet to be run or started. */
    private boolean isDue;

    /** Whether the schedule is that of a call that succeeded, and so serves for another like it. */
    private boolean isProven;

    Collective(Runner runner) {
        this.runner = runner;
        execution = runner.execution;
    }

    /**
     * Takes this rank's part, and returns when it is over.
     *
     * @throws CommException if it failed; an exception from a user's operation is thrown as it is
     */
    public void run() {
        Collectives from = claim();
        Context context = from.context;
        Call call = from.isInSequence()
                ? context.communicator.enterCollective(operation, rootWorldRank, bytes)
                : context.communicator.enter(operation);
        try {
            long begun = begin(from, true);
            for (Request pending; (pending = execution.advance()) != null; ) call.await(pending);
            if (operation == Operation.BARRIER && execution.succeeded()) context.tuning = runner.tuningWord[0];
            end(from, begun);
        } finally {
            call.leave();
        }
    }

    /** Starts this rank's part, which then advances whenever a thread of the rank waits or tests. */
    public Request start() {
        Collectives from = claim();
        Running task = new Running(from);
        from.context.communicator.start(task, operation, rootWorldRank, bytes);
        return task;
    }

    /** Starts a new plan. */
    void reset(Collectives from, Operation kind, Family ofFamily) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (origin != from) origin = from;
        if (operation != kind) operation = kind;
        if (family != ofFamily) family = ofFamily;
        tuning = from.tuning();
        rootWorldRank = NO_ROOT;
        bytes = 0;
        refusal = null;
        isDue = true;
        isProven = false;
        schedule.clear();
        from.members.useLocal(schedule);
    }

    /** Notes the root that tools are told. */
    void rootedAt(int worldRank) {
        rootWorldRank = worldRank;
    }

    /** For a call whose {@link #arguments} repeat: takes up the last plan with these buffers, if it still holds. */
    boolean resume(Collectives from, Operation kind, @Nullable Object send, @Nullable Object receive) {
        if (!isProven || origin != from || operation != kind || tuning != from.tuning()) return false;
        schedule.buffers.resume(send, kind == Operation.BARRIER ? runner.tuningWord : receive);
        isDue = true;
        return true;
    }

    boolean isPlanned() {
        return isProven;
    }

    /** A call that was refused as it was planned must not keep its buffers alive. */
    void discardIfNeverRun() {
        if (!isDue) return;
        isDue = false;
        isProven = false;
        schedule.clear();
    }

    /** The word that a barrier spreads from its first rank. */
    long[] tuningWord() {
        return runner.tuningWord;
    }

    /** This rank has no part in the call. */
    Collective idle() {
        use(Algorithm.AUTO);
        return this;
    }

    Blocks inputs() {
        return schedule.sendBlocks;
    }

    Blocks outputs() {
        return schedule.receiveBlocks;
    }

    Collective reducing(Reduction op, Datatype type) {
        op.requireAppliesTo(type);
        schedule.reduceWith(op, type);
        return this;
    }

    /** Chooses the algorithm for the present team. */
    Algorithm choose(long decidingBytes) {
        return use(Tuning.choose(tuning, family, schedule.size(), decidingBytes));
    }

    Algorithm use(Algorithm chosen) {
        if (algorithm != chosen) algorithm = chosen;
        return chosen;
    }

    /** Notes the size that tools are told, and returns it. */
    long carries(long dataBytes) {
        bytes = dataBytes;
        return dataBytes;
    }

    /** Whether a rank's block for itself has room. If not, the call fails, but only once the others have been served. */
    boolean fits(long blockBytes, long room) {
        if (blockBytes <= room) return true;
        refusal = new CommException(
                ErrorClass.TRUNCATE, "this rank's own block has " + blockBytes + " bytes, but room for " + room);
        return false;
    }

    private Collectives claim() {
        if (!isDue) throw new IllegalStateException("this collective has already been run or started");
        Collectives from = Objects.requireNonNull(origin);
        from.context.communicator.requireLive();
        isDue = false;
        runner.occupy();
        return from;
    }

    /** Returns what to pass to {@link #end}. */
    private long begin(Collectives from, boolean blocking) {
        Communicator communicator = from.context.communicator;
        if (refusal != null) execution.failAtEnd(refusal);
        if (operation == Operation.BARRIER && schedule.rank() == 0) runner.tuningWord[0] = Tuning.current();
        execution.begin(schedule, communicator.collectiveChannel(), from.nextTag(operation), blocking);
        return from.isPrograms() ? from.context.meters(family).begin(algorithm, bytes) : 0;
    }

    private void end(Collectives from, long begun) {
        if (begun != 0) from.context.meters(family).end(begun);
        Throwable failure = execution.end();
        schedule.buffers.suspend();
        isProven = failure == null;
        runner.vacate();
        if (failure instanceof Error error) throw error;
        if (failure != null) throw (RuntimeException) failure;
    }

    private final class Running extends Task {
        private final Collectives from;
        private boolean isBegun;
        private volatile boolean isOver;
        private long begun;

        Running(Collectives from) {
            this.from = from;
        }

        @Override
        protected boolean advance() {
            if (!isBegun) begun = begin(from, false);
            isBegun = true;
            if (execution.advance() != null) return false;
            isOver = true;
            end(from, begun);
            return true;
        }

        @Override
        protected List<? extends Request> steps() {
            return isOver ? List.of() : execution.openRequests();
        }
    }
}
