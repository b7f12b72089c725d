package io.mpit.impl;

import io.mpit.Catalog;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.impl.page.PageFiles;
import io.mpit.impl.remote.AttachedSource;
import io.mpit.impl.remote.RemoteSource;
import io.mpit.impl.session.Resources;
import io.mpit.spi.Backend;
import io.mpit.spi.Providers;
import io.mpit.spi.Registry;
import io.mpit.spi.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.remote.JMXServiceURL;

/** Serves the tool interface from pages. Only {@link #open} and {@link #store} make one for this process. */
public final class PageBackend implements Backend {
    @Override
    public Mpit open() {
        Host host = Host.get();
        Providers.start();
        return host.resources().open();
    }

    @Override
    public Mpit attach(long pid) {
        return attach(PageFiles.ofProcess(pid));
    }

    @Override
    public Mpit attach(Path page) {
        return new Resources(AttachedSource.open(page)).open();
    }

    @Override
    public Mpit connect(JMXServiceURL url, Map<String, ?> environment) {
        return new Resources(RemoteSource.connect(url, environment)).open();
    }

    @Override
    public Catalog declarations() {
        Providers.load();
        return Registry.catalog();
    }

    @Override
    public List<PageInfo> pages(Path folder, Consumer<MpitException> unreadable) {
        return PageFiles.list(folder, unreadable);
    }

    @Override
    public PageInfo page(Path page) {
        return PageFiles.describe(page);
    }

    @Override
    public void copy(Path page, Path target) {
        PageFiles.copy(page, target);
    }

    @Override
    public void removeJob(String jobId) {
        PageFiles.removeJob(jobId);
    }

    @Override
    public void archiveJob(String jobId) {
        PageFiles.archiveJob(jobId);
    }

    @Override
    public Store store() {
        return Host.get().writer;
    }
}
