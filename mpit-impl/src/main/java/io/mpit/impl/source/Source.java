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
import io.mpit.impl.page.Reading;
import io.mpit.impl.page.Totals;
import io.mpit.impl.page.Watch;
import io.mpit.spi.GrowingCatalog;
import java.util.List;
import java.util.Optional;

/**
 * Reads a process. Declarations passed in come from its own catalog. Objects are named by serial, with 0 for the whole
 * process; one that is not live gives {@code INVALID}.
 */
public interface Source extends AutoCloseable {
    GrowingCatalog catalog();

    ProcessInfo process();

    Optional<PageInfo> page();

    boolean isActive(Variable variable);

    List<MpitObject> objects(Binding binding);

    Totals snapshot();

    /** The value since the process began. */
    Reading reading(Pvar pvar, long serial);

    /** The level under a watermark. */
    Reading level(Pvar watermark, long serial);

    Watch setting(Cvar cvar, long serial);

    Optional<Rows> rows(Table table, long serial);

    /** Keeps what {@link #reading} and {@link #setting} need for an object, even after it is freed. */
    default Lease pin(long serial) {
        return serial == 0 ? Lease.NONE : control().pin(serial);
    }

    Control control();

    @Override
    void close();
}
