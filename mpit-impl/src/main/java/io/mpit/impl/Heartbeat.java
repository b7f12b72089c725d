package io.mpit.impl;

import io.mpit.impl.page.PageFiles;
import io.mpit.impl.page.PageFolder;
import io.mpit.impl.remote.SocketServer;
import io.mpit.spi.Identity;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shows that the process is running, and lets tools in. It calls no provider, so nothing can hold it up; the slower work
 * is the {@link Housekeeper}'s.
 */
final class Heartbeat extends Thread {
    static final long PERIOD_MILLIS = 100;

    private static final int MOST_QUIET_BEATS = 10;

    private final Host host;
    private volatile @Nullable SocketServer server;
    private volatile boolean ended;

    Heartbeat(Host host) {
        super(null, null, "mpit-heartbeat", 0, false);
        this.host = host;
        setDaemon(true);
    }

    @Override
    public void run() {
        for (int beats = 0; beats < quietBeats(); beats++) {
            pause();
            host.writer.beat();
        }
        listen();
        new Housekeeper(host).start();
        while (true) {
            awaitTools();
            host.writer.beat();
        }
    }

    /** The other background work leaves the cores to a job that is starting; the longer, the more ranks share them. */
    private static int quietBeats() {
        return Math.clamp(
                2L * Identity.current().size() / Runtime.getRuntime().availableProcessors(), 2, MOST_QUIET_BEATS);
    }

    static void pause() {
        // A program that interrupts all threads must not turn this into a busy loop.
        boolean _ = Thread.interrupted();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS));
    }

    private synchronized void listen() {
        Optional<Path> page = host.writer.path();
        try {
            if (page.isPresent() && !ended) {
                server = new SocketServer(PageFolder.sibling(page.get(), PageFolder.SOCKET), host::source);
            }
        } catch (IOException | UnsupportedOperationException e) {
            Warnings.once("tools can read this process but not change it, for want of a socket beside " + page.get()
                    + ": " + PageFolder.reason(e));
        }
    }

    private void awaitTools() {
        SocketServer open = server;
        try {
            if (open != null && open.admit(PERIOD_MILLIS)) {
                return;
            }
        } catch (IOException e) {
            if (!ended) {
                Warnings.once("a tool could not be let in: " + PageFolder.reason(e));
            }
        }
        pause();
    }

    Thread exitHook() {
        return new Thread("mpit-exit") {
            @Override
            public void run() {
                end();
            }
        };
    }

    synchronized void end() {
        ended = true;
        host.writer.beat();
        SocketServer open = server;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            Warnings.failed("closing the tools' socket", e);
        }
        Optional<Path> page = host.writer.path();
        if (page.isPresent() && host.writer.keepsAtExit()) {
            PageFiles.removeSocket(page.get());
        } else if (page.isPresent()) {
            PageFiles.remove(page.get());
        }
    }
}
