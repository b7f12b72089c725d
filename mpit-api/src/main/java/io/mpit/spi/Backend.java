package io.mpit.spi;

import io.mpit.Catalog;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.remote.JMXServiceURL;

/** The service behind {@link Mpit} and {@link Pages}, and the place where providers' values are kept. */
public interface Backend {
    Mpit open();

    Mpit attach(long pid);

    Mpit attach(Path page);

    Mpit connect(JMXServiceURL url, Map<String, ?> environment);

    Catalog declarations();

    List<PageInfo> pages(Path folder, Consumer<MpitException> unreadable);

    PageInfo page(Path page);

    void copy(Path page, Path target);

    void removeJob(String jobId);

    void archiveJob(String jobId);

    /** This process's store. The first call makes the page. */
    Store store();
}
