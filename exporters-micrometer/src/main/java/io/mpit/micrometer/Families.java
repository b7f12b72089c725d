package io.mpit.micrometer;

import io.mpit.Cvar;
import io.mpit.Pvar;
import io.mpit.Variable;
import io.mpit.micrometer.Series.Family;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each variable of a process a meter name of its own. Two series under one name would fail a whole scrape. */
final class Families {
    /** Prometheus strips these from a name, or keeps them for the parts of a histogram. */
    private static final List<String> RESERVED = List.of(".total", ".created", ".bucket", ".info", ".count", ".sum");

    private final Map<Integer, Family> ofPvars = new HashMap<>();
    private final Map<Integer, Family> ofCvars = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    Family of(Pvar pvar) {
        Series.Type type = pvar.shape() == Pvar.Shape.HISTOGRAM
                ? Series.Type.HISTOGRAM
                : pvar.isSum() ? Series.Type.COUNTER : Series.Type.GAUGE;
        return ofPvars.computeIfAbsent(pvar.index(), index -> declare(pvar.uniqueName(), pvar, type));
    }

    Family of(Cvar cvar) {
        return ofCvars.computeIfAbsent(cvar.index(), index -> declare(cvar.name(), cvar, Series.Type.GAUGE));
    }

    private Family declare(String variableName, Variable variable, Series.Type type) {
        String name = "mpit." + variableName.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", ".");
        if (type == Series.Type.COUNTER) name = name.replaceFirst("\\.total$", "");
        if (name.endsWith(".")) name += "value";
        if (RESERVED.stream().anyMatch(name::endsWith)) name += ".value";
        String description = variable.description().isBlank() ? variable.name() : variable.description();
        Family family = new Family(name, description, type, variable.unit());
        for (int copy = 2; !taken.add(family.nameWithUnit()); copy++) {
            family = new Family(name + "." + copy, description, type, variable.unit());
        }
        return family;
    }
}
