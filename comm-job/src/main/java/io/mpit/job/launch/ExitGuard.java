package io.mpit.job.launch;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds back the JVM's exit on Ctrl-C, SIGTERM or SIGHUP until the launcher has cleared up. */
final class ExitGuard implements AutoCloseable {
    /** Ends the wait where the launcher is stuck, as on output that nobody reads. */
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook;

    ExitGuard(Runnable onSignal) {
        hook = new Thread(() -> hold(onSignal), "mpit-interrupt");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and the JVM will exit with the signal's status.
        }
    }

    private void hold(Runnable onSignal) {
        onSignal.run();
        try {
            var _ = finished.await(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
