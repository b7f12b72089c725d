package io.mpit.job;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A rank that a launcher started. It sees to it that neither the rank nor the others are left waiting for ever. */
abstract class LaunchedJob extends AbstractJob {
    /** Launchers kill every rank on an abort, so first the other shutdown hooks get time to save their work. */
    private static final Duration TIME_FOR_OTHER_HOOKS = Duration.ofMillis(500);

    /** If this process ended first, the launcher might take that for the cause, and lose the status. */
    private static final Duration TIME_FOR_LAUNCHER = Duration.ofSeconds(1);

    private final CountDownLatch allArrived = new CountDownLatch(1);
    private volatile boolean ending;

    LaunchedJob(Placement placement) {
        super(placement);
    }

    /** Waits for the others without a deadline. */
    abstract void barrier();

    /** Asks the launcher to end the job. It does not throw. */
    abstract void requestAbort(int status);

    /** The JVM is exiting inside the job. Left to themselves, launchers report success or let the others wait. */
    void desert() {
        Exits.pause(TIME_FOR_OTHER_HOOKS);
        if (isClosed()) return;
        Exits.say("rank " + rank() + " is ending without Finalize, which ends the job");
        requestAbort(1);
        Exits.pause(TIME_FOR_LAUNCHER);
    }

    final void watchExit() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(this::exiting, "mpit-leave"));
        } catch (IllegalStateException endedDuringInit) {
            // Whoever sent the signal reports why.
        }
    }

    final void launcherGone() {
        if (ending || isClosed()) return;
        ending = true;
        Exits.say("rank " + rank() + " is ending because its launcher is gone");
        Exits.exit(1);
    }

    @Override
    final void awaitAll() {
        if (allArrived.getCount() > 0) {
            Duration limit = JobSettings.JOIN_TIMEOUT.get();
            Thread.ofPlatform().daemon().name("mpit-join").start(() -> enforceDeadline(limit));
        }
        try {
            barrier();
        } finally {
            allArrived.countDown();
        }
    }

    @Override
    public final void abort(int status, String message) {
        ending = true;
        Exits.say(message);
        if (!isClosed()) {
            requestAbort(Exits.processStatus(status));
            Exits.pause(TIME_FOR_LAUNCHER);
        }
        Exits.exit(status);
    }

    private void exiting() {
        if (ending || isClosed()) return;
        ending = true;
        desert();
    }

    private void enforceDeadline(Duration limit) {
        try {
            if (allArrived.await(limit.toMillis(), TimeUnit.MILLISECONDS)) return;
        } catch (InterruptedException e) {
            return;
        }
        abort(
                1,
                "rank " + rank() + " has waited " + limit.toSeconds() + " s in Init, and not all " + size()
                        + " ranks have arrived; if they need longer, raise job_join_timeout");
    }
}
