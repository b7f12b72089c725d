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
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's plan for a collective call. The thread that asked for it calls {@link #run} or {@link #start} once, before
 * it plans another: the object is then used again.
 */
public final class Collective {
    static final int NO_ROOT = -1;

    private static final VarHandle BUSY;

    static {
        try {
            BUSY = MethodHandles.lookup().findVarHandle(Collective.class, "busy", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Schedule schedule = new Schedule();
    private final Execution execution = new Execution(schedule);
    private final long[] tuningWord = new long[1];

    private @Nullable Collectives origin;
    private Operation operation = Operation.NONE;
    private Family family = Family.BARRIER;
    private Algorithm algorithm = Algorithm.AUTO;
    private int rootWorldRank;
    private long bytes;
    private boolean planned;

    @SuppressWarnings("UnusedVariable") // Read through BUSY.
    private boolean busy;

    Collective() {}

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
            if (operation == Operation.BARRIER && execution.succeeded()) context.tuning = tuningWord[0];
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

    /** Whether the last run is over, so that any thread may plan with this object. */
    boolean isFree() {
        return !(boolean) BUSY.getAcquire(this);
    }

    Collective reset(Collectives from, Operation kind, Family ofFamily, int rootRank) {
        // Comparing is cheaper than the collector's barrier on a store.
        if (origin != from) origin = from;
        if (operation != kind) operation = kind;
        if (family != ofFamily) family = ofFamily;
        if (planned) execution.clear();
        rootWorldRank = rootRank;
        bytes = 0;
        planned = true;
        from.members.useLocal(schedule);
        return this;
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
        execution.reduceWith(op, type);
        return this;
    }

    /** Chooses the algorithm for the present team. */
    Algorithm choose(long decidingBytes) {
        return use(Tuning.choose(Objects.requireNonNull(origin).tuning(), family, schedule.size(), decidingBytes));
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
        execution.failAtEnd(new CommException(
                ErrorClass.TRUNCATE, "this rank's own block has " + blockBytes + " bytes, but room for " + room));
        return false;
    }

    /** The place of the word that a barrier spreads from its first rank. */
    long bindTuningWord() {
        if (schedule.rank() == 0) tuningWord[0] = Tuning.current();
        return schedule.buffers.output(tuningWord, 0, 1, Datatype.LONG);
    }

    private Collectives claim() {
        if (!planned || !isFree()) throw new IllegalStateException("this collective has already been run or started");
        Collectives from = Objects.requireNonNull(origin);
        from.context.communicator.requireLive();
        busy = true;
        return from;
    }

    /** Returns what to pass to {@link #end}. */
    private long begin(Collectives from, boolean blocking) {
        Communicator communicator = from.context.communicator;
        execution.begin(communicator.collectiveChannel(), from.nextTag(operation), blocking);
        return from.isPrograms() ? from.context.meters(family).begin(algorithm, bytes) : 0;
    }

    private void end(Collectives from, long begun) {
        if (begun != 0) from.context.meters(family).end(begun);
        Throwable failure = execution.clear();
        planned = false;
        BUSY.setRelease(this, false);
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
