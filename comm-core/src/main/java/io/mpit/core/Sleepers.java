package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.group.Group;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that have stopped spinning. The first, the watcher, sleeps in the transport and makes progress for all;
 * the others park until their request is done or their turn comes. While some other thread is making progress anyway,
 * the watcher only naps, so that peers need not ring for every message.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class Sleepers {
    /** Sleeps are this short only so that tools see the wait time grow. */
    private static final long SLEEP_MILLIS = 100;

    private static final long NAP_NANOS = 200_000;
    private static final long PARK_NANOS = 1_000_000_000;

    /** After this long, a waiter connects to the ranks that it waits for, so that it hears if they end. */
    private static final long WATCH_AFTER_NANOS = 200_000_000;

    /** A wildcard could be answered by any rank, and watching thousands would cost more than it is worth. */
    private static final int MOST_WILDCARD_WATCHES = 64;

    private enum Rest {
        NONE,
        IN_SELECTOR,
        NAP,
        PARK
    }

    private final Engine engine;
    private final WaitRecord record;
    private final SequencedSet<Call> calls = new LinkedHashSet<>();
    private @Nullable Call watcher;
    private volatile boolean selecting;
    private long stepsSeen;

    Sleepers(Engine engine) {
        this.engine = engine;
        record = new WaitRecord(engine);
    }

    /** Returns when there has been work or the wait is over. The caller does not hold the lock. */
    void sleep(Call call, Request request, WaitClock clock) {
        boolean borrowed = call.thread.isVirtual() && call.slot() == ThreadSlots.NONE;
        if (borrowed) call.useSlot(ThreadSlots.take());
        clock.show();
        engine.choices.flush();
        // MPI calls cannot be interrupted, and a pending interrupt would end every sleep at once.
        boolean interrupted = Thread.interrupted();
        try {
            join(call, request);
            for (Rest rest; (rest = decide(call, request, clock)) != Rest.NONE; ) {
                boolean worked = take(rest);
                interrupted |= Thread.interrupted();
                if (clock.read() - call.waitingSince > WATCH_AFTER_NANOS) watchPeers(call);
                if (worked) return;
            }
        } finally {
            leave(call);
            if (borrowed && call.slot() != ThreadSlots.NONE) ThreadSlots.give(call.slot());
            if (borrowed) call.useSlot(ThreadSlots.NONE);
            if (interrupted) call.thread.interrupt();
        }
    }

    /** Without the lock it may be out of date. */
    int count() {
        return calls.size();
    }

    boolean holdsSelector() {
        return selecting;
    }

    /** Waits, without the lock, until a watcher that has been woken is out of the transport. */
    void awaitSelector() {
        while (selecting) Thread.yield();
    }

    void wake(Call call) {
        if (call.thread == Thread.currentThread()) return;
        if (selecting && call == watcher) engine.transport.wakeUp();
        else LockSupport.unpark(call.thread);
    }

    /** There is work that no doorbell will announce. A watcher that naps soon looks by itself. */
    void wakeWatcher() {
        if (selecting) engine.transport.wakeUp();
    }

    void wakeAll() {
        for (Call call : calls) wake(call);
    }

    private void join(Call call, Request request) {
        engine.lock();
        try {
            call.awaited = request;
            for (Request awaited : WaitRecord.awaitedBy(call)) {
                if (!awaited.isDone()) awaited.sleeper = call;
            }
            calls.add(call);
            if (watcher == null) appoint(call);
        } finally {
            engine.unlock();
        }
    }

    private void leave(Call call) {
        engine.lock();
        try {
            for (Request awaited : WaitRecord.awaitedBy(call)) awaited.sleeper = null;
            call.awaited = null;
            calls.remove(call);
            record.writeWaits(calls);
            if (call == watcher) {
                watcher = null;
                if (!calls.isEmpty()) wake(appoint(calls.getFirst()));
            }
        } finally {
            engine.unlock();
        }
    }

    private Call appoint(Call call) {
        watcher = call;
        stepsSeen = engine.steps;
        return call;
    }

    private Rest decide(Call call, Request request, WaitClock clock) {
        engine.lock();
        try {
            engine.requireOpen();
            clock.charge();
            failIfHopeless(call, request);
            if (call.isSatisfied(request)) return Rest.NONE;
            Rest rest = call == watcher ? decideForWatcher() : Rest.PARK;
            if (rest == Rest.IN_SELECTOR || rest == Rest.PARK || record.isStale(clock.now())) {
                record.write(calls, clock.now());
            }
            if (rest != Rest.IN_SELECTOR) return rest;
            selecting = true;
            if (engine.transport.prepareToSleep()) {
                engine.meters.sleeps.increment();
                return rest;
            }
            finishSelecting();
            return Rest.NONE;
        } finally {
            engine.unlock();
        }
    }

    private Rest decideForWatcher() {
        boolean othersProgress = engine.steps != stepsSeen || engine.waiting.hasSpinners();
        int work = othersProgress ? 0 : engine.step() + (engine.failures.hasNotices() ? engine.checkSockets() : 0);
        stepsSeen = engine.steps;
        if (othersProgress) return Rest.NAP;
        return work > 0 || engine.hasChores() ? Rest.NONE : Rest.IN_SELECTOR;
    }

    /** Returns whether it did work on the sockets. */
    private boolean take(Rest rest) {
        if (rest != Rest.IN_SELECTOR) {
            LockSupport.parkNanos(this, rest == Rest.NAP ? NAP_NANOS : PARK_NANOS);
            return false;
        }
        int work;
        try {
            engine.transport.sleep(SLEEP_MILLIS);
        } finally {
            engine.lock();
            try {
                work = finishSelecting();
            } finally {
                engine.unlock();
            }
        }
        return work > 0 && engine.hasWork() && stepsSeen == engine.steps;
    }

    private int finishSelecting() {
        selecting = false;
        int work = engine.transport.finishSleep() + engine.failures.actOnNotices();
        if (work > 0) engine.tasks.nudge();
        return work;
    }

    private void failIfHopeless(Call call, Request request) {
        CommException cause = engine.failures.whyHopeless(request);
        if (cause == null) return;
        if (call.any) {
            for (Request other : WaitRecord.awaitedBy(call)) {
                if (engine.failures.whyHopeless(other) == null) return;
            }
        }
        engine.failures.fail((Selection) request, cause);
    }

    private void watchPeers(Call call) {
        List<Integer> strangers = new ArrayList<>();
        engine.lock();
        try {
            WaitRecord.Rows rows = (cause, channel, peer, tag, bytes) -> {
                Group ranks = peer == Communicator.ANY_SOURCE ? channel.senders() : Group.range(peer, 1);
                for (int i = 0; i < ranks.size() && ranks.size() <= MOST_WILDCARD_WATCHES; i++) {
                    int rank = ranks.worldRank(i);
                    if (rank != engine.rank && !engine.peers.isConnected(rank)) strangers.add(rank);
                }
            };
            for (Request request : WaitRecord.awaitedBy(call)) {
                if (!request.isDone()) request.describe(rows);
            }
        } finally {
            engine.unlock();
        }
        for (int rank : strangers) {
            try {
                engine.peers.connect(rank);
            } catch (CommException unreachable) {
                // A rank that cannot be reached from here need not be the one that answers.
            }
        }
    }
}
