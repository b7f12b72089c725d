package io.mpit.job;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Ends this rank's process. */
final class Exits {
    private static final Duration TIME_FOR_HOOKS = Duration.ofSeconds(3);

    private Exits() {}

    static void say(String message) {
        System.out.flush();
        System.err.println("mpit: " + message);
    }

    /** A process has eight bits of status, and a failure must not wrap round to success. */
    static int processStatus(int status) {
        return status != 0 && (status & 0xff) == 0 ? 1 : status & 0xff;
    }

    /** Lets shutdown hooks save their work, but ends the process even if one is stuck or is the caller. */
    static void exit(int status) {
        int processStatus = processStatus(status);
        new Thread(() -> System.exit(processStatus), "mpit-exit").start();
        pause(TIME_FOR_HOOKS);
        Runtime.getRuntime().halt(processStatus);
    }

    /** Sleeps through interrupts, since the process is about to end. */
    static void pause(Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = deadline - System.nanoTime()) {
            Thread.interrupted();
            LockSupport.parkNanos(left);
        }
    }
}
