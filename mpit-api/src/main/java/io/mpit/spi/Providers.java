package io.mpit.spi;

import io.mpit.provider.Provider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Loads the providers on the class path. It holds no lock meanwhile, since their classes may be initialising. */
public final class Providers {
    private static final ReentrantLock STARTING = new ReentrantLock();
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static volatile @Nullable List<Provider> loaded;

    private Providers() {}

    /** Makes sure that every provider has declared its variables. */
    public static List<Provider> load() {
        List<Provider> providers = loaded;
        if (providers == null) {
            providers = new ArrayList<>();
            Iterator<Provider> found = ServiceLoader.load(Provider.class).iterator();
            for (int failures = 0; failures < 100; ) {
                try {
                    if (!found.hasNext()) {
                        break;
                    }
                    providers.add(found.next());
                } catch (ServiceConfigurationError | LinkageError e) {
                    failures++;
                    Warnings.failed("a provider", e);
                }
            }
            loaded = providers;
        }
        return providers;
    }

    /**
     * Loads the providers, and tells them once that this process has a page. A second caller waits for the first, so that
     * it does not read variables that are not bound yet; but not for ever, since the first may need a class that the
     * second is initialising.
     */
    public static void start() {
        List<Provider> providers = load();
        try {
            if (STARTING.tryLock() || STARTING.tryLock(5, TimeUnit.SECONDS)) {
                try {
                    startOnce(providers);
                } finally {
                    STARTING.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void startOnce(List<Provider> providers) {
        if (STARTED.compareAndSet(false, true)) {
            for (Provider provider : providers) {
                try {
                    provider.start();
                } catch (RuntimeException | LinkageError e) {
                    Warnings.failed(provider.getClass().getName(), e);
                }
            }
        }
    }
}
