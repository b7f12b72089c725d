package io.mpit.impl.source;

import io.mpit.Binding;
import io.mpit.Liveness;
import io.mpit.PageInfo;
import io.mpit.Pvar;
import io.mpit.impl.page.OwnPage;
import io.mpit.impl.page.PageReader;
import io.mpit.impl.page.PageWriter;
import io.mpit.impl.page.Reading;
import io.mpit.impl.page.Totals;
import java.util.Optional;

/** This process. It reads its own page like any other, but asks for polled values first. */
public final class LocalSource extends PageSource {
    private final PageWriter writer;

    public LocalSource(PageWriter writer) {
        super(new PageReader(OwnPage.INSTANCE, "this process's page"), null, new LocalControl(writer));
        this.writer = writer;
    }

    /** A number that changes when an object of a kind comes, goes or is renamed. */
    public long stamp(Binding binding) {
        return reader.stamp(binding);
    }

    @Override
    public Optional<PageInfo> page() {
        return writer.path()
                .map(path ->
                        new PageInfo(path, process(), Liveness.LIVE, System.currentTimeMillis(), System.nanoTime()));
    }

    @Override
    public Totals snapshot() {
        writer.pollAll();
        return super.snapshot();
    }

    @Override
    public Reading reading(Pvar pvar, long serial) {
        Reading stored = super.reading(pvar, serial);
        return pvar.flags().contains(Pvar.Flag.POLLED) ? new Fresh(writer, pvar, serial, stored) : stored;
    }

    private record Fresh(PageWriter writer, Pvar pvar, long serial, Reading stored) implements Reading {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public boolean isActive() {
            return stored.isActive();
        }

        @Override
        public long load() {
            writer.poll(pvar, serial);
            return stored.load();
        }

        @Override
        public void load(long[] into) {
            into[0] = load();
        }
    }
}
