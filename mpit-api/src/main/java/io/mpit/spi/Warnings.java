package io.mpit.spi;

import io.mpit.MpitException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says on standard error what went wrong with monitoring, once, and lets the program go on. */
public final class Warnings {
    private static final int LIMIT = 100;
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private Warnings() {}

    public static void once(String message) {
        say(message, message);
    }

    /** Reports the first failure of each class in some outside code. */
    public static void failed(String who, Throwable failure) {
        StackTraceElement[] trace = failure.getStackTrace();
        String what = failure instanceof MpitException
                ? String.valueOf(failure.getMessage())
                : failure + (trace.length == 0 ? "" : " at " + trace[0]);
        say(who + failure.getClass(), who + " failed: " + what);
    }

    private static void say(String key, String message) {
        if (SAID.size() < LIMIT && SAID.add(key)) {
            System.err.println("mpit: " + message.replace('\n', ' '));
        }
    }
}
