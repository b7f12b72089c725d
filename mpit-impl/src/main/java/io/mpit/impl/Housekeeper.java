package io.mpit.impl;

import io.mpit.impl.jmx.Beans;
import io.mpit.impl.page.PageFiles;
import io.mpit.provider.Settings;
import io.mpit.spi.Home;
import io.mpit.spi.Providers;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.time.Instant;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/** The background work that may be slow: starting providers, polling, sweeping old pages, and the MBeans. */
final class Housekeeper extends Thread {
    private static final int POLL_EVERY = 3;

    private final Host host;
    private @Nullable Beans beans;
    private boolean jmxTried;

    Housekeeper(Host host) {
        super("mpit-housekeeper");
        this.host = host;
        setDaemon(true);
    }

    @Override
    public void run() {
        for (long tick = 0; ; tick++) {
            try {
                if (tick == 0) {
                    Providers.start();
                    Settings.warnIfUnchecked();
                    sweep();
                }
                if (tick % POLL_EVERY == 0) {
                    host.writer.pollAll();
                }
                serveJmx();
            } catch (IOException | JMException | RuntimeException | OutOfMemoryError e) {
                Warnings.failed("background work", e);
            }
            Heartbeat.pause();
        }
    }

    private void sweep() throws IOException {
        if (host.writer.path().isPresent()) {
            PageFiles.sweep(Home.folder(), Instant.now());
        }
    }

    private void serveJmx() throws JMException {
        if (!jmxTried && isJmxWanted()) {
            jmxTried = true;
            beans = new Beans(host.writer, host.source());
        }
        if (beans != null) {
            beans.update(Heartbeat.PERIOD_MILLIS);
        }
    }

    /**
     * Starting an MBean server takes a third of a second of CPU, so we never do. Any JMX client, inside the process or
     * outside, causes one to be started, and the beans follow within a tick.
     */
    private static boolean isJmxWanted() {
        return ProcessVariables.JMX.isOn()
                && !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }
}
