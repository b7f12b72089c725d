package io.mpit.impl;

import io.mpit.impl.page.PageWriter;
import io.mpit.impl.session.Resources;
import io.mpit.impl.source.LocalSource;
import org.jspecify.annotations.Nullable;

/** This process as a publisher: its page, and the threads that keep it current and remove it at exit. */
final class Host {
    private static final Host INSTANCE = new Host();

    static {
        INSTANCE.start();
    }

    final PageWriter writer = new PageWriter();
    private @Nullable LocalSource source;
    private @Nullable Resources resources;

    private Host() {}

    /** The first call makes the page. */
    static Host get() {
        return INSTANCE;
    }

    private void start() {
        writer.open();
        Heartbeat heartbeat = new Heartbeat(this);
        try {
            Runtime.getRuntime().addShutdownHook(heartbeat.exitHook());
        } catch (IllegalStateException e) {
            // The JVM is shutting down already.
            heartbeat.end();
            return;
        }
        heartbeat.start();
    }

    synchronized LocalSource source() {
        if (source == null) {
            source = new LocalSource(writer);
        }
        return source;
    }

    synchronized Resources resources() {
        if (resources == null) {
            resources = new Resources(source());
        }
        return resources;
    }
}
