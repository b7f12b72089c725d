package io.mpit.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation of several steps, such as a non-blocking collective. Any thread that waits or tests drives it, one at a
 * time and outside the endpoint's lock. {@link Communicator#start} starts it.
 */
public abstract non-sealed class Task extends Request {
    /** The channel that stays open until the task is done. */
    @Nullable
    Channel holds;

    @Nullable
    CollectiveCall collective;

    boolean reportDue;

    protected Task() {}

    /**
     * Takes every step that needs no waiting, and returns whether the task is finished. It is called again whenever a
     * request may have completed. An exception fails the task.
     */
    protected abstract boolean advance();

    /** The requests that it has started. Those unfinished explain a hang; this may race with {@link #advance}. */
    protected abstract List<? extends Request> steps();

    @Override
    final void report() {
        if (!reportDue) return;
        reportDue = false;
        if (collective != null) collective.end();
    }

    @Override
    final ThreadState cause() {
        return ThreadState.WAITING_IN_COLLECTIVE;
    }

    @Override
    final int peerRank() {
        return Communicator.ANY_SOURCE;
    }

    @Override
    final void describe(WaitRecord.Rows rows) {
        rows.addSteps(collective, steps());
    }
}
