package io.mpit.core;

import io.mpit.job.Job;
import io.mpit.provider.EventStage;
import io.mpit.transport.Transport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts of one endpoint, the lock over them, and progress. Unless a method says otherwise, the methods of these
 * parts run under the lock.
 */
final class Engine {
    /** Enough that ending the bias again and again would still cost less than the atomic instructions saved. */
    private static final int USES_BEFORE_BIAS = 4096;

    final Job job;
    final int rank;
    final int size;
    final EndpointLock lock = new EndpointLock(USES_BEFORE_BIAS);
    final EventStage stage = new EventStage();
    final Matcher matcher = new Matcher();
    final EndpointMeters meters;
    final Choices choices;
    final Unexpected unexpected;
    final Sender sender;
    final Recipient recipient;
    final DirectCopies copies;
    final Tasks tasks;
    final Channels channels;
    final Peers peers;
    final Failures failures;
    final Calls calls;
    final Sleepers sleepers;
    final Waiting waiting;
    final Transport transport;

    /** How far this rank has got in Finalize; see {@link Channel.Role}. */
    int finalizeStage;

    /** How many steps have been taken, by which a sleeper can tell that another thread is making progress. */
    long steps;

    private final List<Outbox> backlogs = new ArrayList<>();
    private volatile boolean backlogged;

    /** Whether there is work to do outside the lock: a direct copy, or a task to advance. */
    private volatile boolean chores;

    private long creditLimit;
    private long creditShare;
    private boolean closed;

    Engine(Job job) throws IOException {
        this.job = job;
        rank = job.rank();
        size = job.size();
        choices = Choices.open(job);
        meters = new EndpointMeters(lock, rank);
        unexpected = new Unexpected(this, matcher);
        sender = new Sender(this);
        recipient = new Recipient(this, matcher, unexpected);
        copies = new DirectCopies(this);
        tasks = new Tasks(this);
        channels = new Channels(this);
        peers = new Peers(this);
        failures = new Failures(this);
        calls = new Calls(this);
        sleepers = new Sleepers(this);
        waiting = new Waiting(this);
        transport = Transport.open(peers.transportOptions(), new Inbox(this));
    }

    void lock() {
        lock.lock();
    }

    /** Unlocks, and then gives tools the events that were raised under the lock. */
    void unlock() {
        EventStage.Batch staged = stage.isEmpty() ? null : stage.take();
        lock.unlock();
        if (staged != null) staged.flush();
    }

    /** Whether {@link #progress} may have work. Needs no lock. */
    boolean hasWork() {
        return transport.hasInput() || backlogged || chores;
    }

    /** Takes the lock for one step, then does a chore. Returns the amount of work done. */
    int progress() {
        int work;
        lock();
        try {
            work = step();
        } finally {
            unlock();
        }
        return chores ? work + doChore() : work;
    }

    /** Reads and writes a bounded number of frames. */
    int step() {
        requireOpen();
        steps++;
        int work = transport.progress();
        if (backlogged) work += flushBacklogs();
        if (work > 0) tasks.nudge();
        return work;
    }

    /** Meets new peers and hears of ended ones. It costs a system call. */
    int checkSockets() {
        requireOpen();
        if (sleepers.holdsSelector()) return 0;
        int work = transport.checkSockets() + failures.actOnNotices();
        if (work > 0) tasks.nudge();
        return work;
    }

    void complete(Request request) {
        Call sleeper = request.sleeper;
        request.markDone();
        if (sleeper != null) sleepers.wake(sleeper);
        tasks.nudge();
    }

    void noteBacklog(Outbox outbox) {
        backlogs.add(outbox);
        backlogged = true;
        sleepers.wakeWatcher();
    }

    void noteChore() {
        if (!chores) chores = true;
        sleepers.wakeWatcher();
    }

    boolean hasChores() {
        return chores;
    }

    /** The memory that one peer's unexpected messages may take here. */
    long creditShare() {
        long limit = CoreSettings.UNEXPECTED_LIMIT.asLong();
        if (limit != creditLimit) {
            creditLimit = limit;
            creditShare = limit / size;
        }
        return creditShare;
    }

    void requireOpen() {
        if (closed) throw Errors.finalized();
    }

    /** Ends every link, and with that whatever other threads are waiting for. Takes the lock. */
    void close() {
        lock();
        try {
            if (closed) return;
            closed = true;
            sleepers.wakeAll();
        } finally {
            unlock();
        }
        sleepers.awaitSelector();
        lock();
        try {
            transport.close();
        } finally {
            unlock();
        }
    }

    private int flushBacklogs() {
        int frames = 0;
        for (int i = backlogs.size() - 1; i >= 0; i--) {
            Outbox outbox = backlogs.get(i);
            frames += outbox.flush();
            if (!outbox.isBacklogged()) backlogs.remove(i);
        }
        if (backlogs.isEmpty()) backlogged = false;
        return frames;
    }

    private int doChore() {
        DirectCopy copy;
        boolean advance;
        lock();
        try {
            copy = copies.poll();
            advance = tasks.claim();
            if (copies.isEmpty()) chores = false;
        } finally {
            unlock();
        }
        if (advance) tasks.advanceAll();
        if (copy != null) copies.run(copy);
        return copy != null || advance ? 1 : 0;
    }
}
