package io.mpit.impl.source;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.MpitObject;
import io.mpit.PageInfo;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Rows;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.impl.page.Damage;
import io.mpit.impl.page.MappedPage;
import io.mpit.impl.page.PageReader;
import io.mpit.impl.page.Reading;
import io.mpit.impl.page.Totals;
import io.mpit.impl.page.Watch;
import io.mpit.spi.GrowingCatalog;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A process that is read through its page. */
public class PageSource implements Source {
    protected final PageReader reader;
    private final Control control;
    private final @Nullable MappedPage file;

    public PageSource(PageReader reader, @Nullable MappedPage file, Control control) {
        this.reader = reader;
        this.file = file;
        this.control = control;
    }

    /** Somebody may have cut the file since it was mapped, and a load past its end would fault. */
    private PageReader reader() {
        try {
            if (file != null) {
                file.checkLength();
            }
            return reader;
        } catch (Damage e) {
            throw reader.damaged(e);
        }
    }

    @Override
    public GrowingCatalog catalog() {
        return reader().catalog();
    }

    @Override
    public ProcessInfo process() {
        return reader().process();
    }

    @Override
    public Optional<PageInfo> page() {
        return Optional.ofNullable(file).map(page -> page.info(process()));
    }

    @Override
    public boolean isActive(Variable variable) {
        return reader().isActive(variable);
    }

    @Override
    public List<MpitObject> objects(Binding binding) {
        return reader().objects(binding);
    }

    @Override
    public Totals snapshot() {
        return reader().snapshot();
    }

    @Override
    public Reading reading(Pvar pvar, long serial) {
        return reader().reading(pvar, serial);
    }

    @Override
    public Reading level(Pvar watermark, long serial) {
        return reader().level(watermark, serial);
    }

    @Override
    public Watch setting(Cvar cvar, long serial) {
        return reader().setting(cvar, serial);
    }

    @Override
    public Optional<Rows> rows(Table table, long serial) {
        return reader().rows(table, serial);
    }

    @Override
    public Control control() {
        return control;
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
