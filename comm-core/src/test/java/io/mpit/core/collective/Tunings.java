package io.mpit.core.collective;

import io.mpit.Cvar;
import io.mpit.Mpit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Changes the cvars of collectives as a tool would, and puts them back when closed. */
final class Tunings implements AutoCloseable {
    private final Mpit mpit = Mpit.open();
    private final List<Cvar> changed = new ArrayList<>();

    Tunings set(String name, Object value) {
        changed.add(mpit.cvar(name));
        mpit.handle(changed.getLast()).write(value.toString());
        return this;
    }

    Tunings force(Family family, Algorithm algorithm) {
        return set("comm_" + family.label + "_algorithm", algorithm.name().toLowerCase(Locale.ROOT));
    }

    @Override
    public void close() {
        for (Cvar cvar : changed) mpit.handle(cvar).write(cvar.defaultValue());
        mpit.close();
    }
}
