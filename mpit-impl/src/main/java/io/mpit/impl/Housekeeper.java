package io.mpit.impl;

import io.mpit.impl.jmx.Beans;
import io.mpit.impl.page.PageFiles;
import io.mpit.impl.page.PageFolder;
import io.mpit.provider.Settings;
import io.mpit.spi.Identity;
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
    private boolean jmxFailed;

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
                    host.writer.poll(null);
                }
                serveJmx(tick * Heartbeat.PERIOD_MILLIS);
            } catch (IOException | JMException | RuntimeException | OutOfMemoryError e) {
                Warnings.failed("background work", e);
            }
            Heartbeat.pause();
        }
    }

    private void sweep() throws IOException {
        if (host.writer.path().isPresent()) {
            PageFiles.sweep(PageFolder.current(), Instant.now());
        }
    }

    private void serveJmx(long ageMillis) throws JMException {
        if (beans == null && !jmxFailed && isJmxDue(ageMillis)) {
            jmxFailed = true;
            beans = new Beans(host.writer, host.source());
        }
        if (beans != null) {
            beans.update(Heartbeat.PERIOD_MILLIS);
        }
    }

    /**
     * Starting an MBean server takes a tenth of a second of CPU. A JMX client causes one to be started, so nobody waits
     * long; without one it is put off, and the more so the more ranks there are to each core.
     */
    private static boolean isJmxDue(long ageMillis) {
        if (!ProcessVariables.JMX.isOn()) {
            return false;
        }
        long crowding =
                Math.max(1, Identity.current().size() / Runtime.getRuntime().availableProcessors());
        return ageMillis >= 2000 * crowding
                || !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }
}
