package io.mpit.spi;

import io.mpit.ProcessInfo;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Who this process is. */
public final class Identity {
    private static volatile ProcessInfo current = fromEnvironment();

    private Identity() {}

    public static ProcessInfo current() {
        return current;
    }

    public static void set(String job, String jobId, int rank, int size) {
        ProcessInfo old = current;
        current = new ProcessInfo(
                old.pid(), old.host(), old.program(), job, jobId, rank, size, old.startMillis(), old.startNanos());
    }

    private static ProcessInfo fromEnvironment() {
        String command = System.getProperty("sun.java.command", "");
        int space = command.indexOf(' ');
        return new ProcessInfo(
                ProcessHandle.current().pid(),
                host(),
                System.getProperty("jdk.launcher.sourcefile", space < 0 ? command : command.substring(0, space)),
                Objects.requireNonNullElse(System.getenv("_MPIT_JOB"), ""),
                Objects.requireNonNullElse(System.getenv("_MPIT_JOB_ID"), ""),
                number("_MPIT_RANK", -1),
                number("_MPIT_SIZE", 0),
                System.currentTimeMillis(),
                System.nanoTime());
    }

    private static int number(String variable, int absent) {
        String text = System.getenv(variable);
        try {
            return text == null ? absent : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return absent;
        }
    }

    /** Asks the kernel where it can, because the JDK's way waits for the name service. */
    private static String host() {
        Path kernel = Path.of("/proc/sys/kernel/hostname");
        try {
            return Files.exists(kernel)
                    ? Files.readAllLines(kernel).get(0)
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return "localhost";
        }
    }
}
