package io.mpit.micrometer;

import io.micrometer.core.instrument.Tags;
import io.mpit.Binding;
import io.mpit.Buckets;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.Enumeration;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.Snapshot;
import io.mpit.Value;
import io.mpit.Verbosity;
import io.mpit.micrometer.Series.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the variables of one process into series, by their declarations alone. Not thread-safe. */
public final class SeriesReader implements AutoCloseable {
    /** How many peers get series by default. The number of pairs grows with the square of a job's size. */
    public static final int DEFAULT_PEERS = 16;

    /** How many objects of any other kind get series, and how many elements of an array. */
    public static final int MOST_OBJECTS = 64;

    private final Mpit mpit;
    private final int mostPeers;
    private final Families families = new Families();
    private final Map<Binding, ObjectLabels> labels = new HashMap<>();
    private final Map<Integer, Set<Long>> statesSeen = new HashMap<>();

    /** By index. Opening them anew for each reading would take as long as the snapshot. */
    private final Map<Integer, CvarHandle> settings = new HashMap<>();

    public SeriesReader(Mpit mpit, int mostPeers) {
        if (mostPeers < 0) throw new IllegalArgumentException("the number of peers cannot be negative: " + mostPeers);
        this.mpit = mpit;
        this.mostPeers = mostPeers;
    }

    /** The tags that say which process a series is from. Prometheus keeps the label {@code job} for itself. */
    public static Tags processTags(String job, int rank) {
        return Tags.of("mpit_job", job, "rank", Integer.toString(Math.max(0, rank)));
    }

    /** The totals since the process began, and its numeric settings. */
    public List<Series> read(Tags common) {
        Snapshot snapshot = mpit.snapshot();
        List<Series> series = new ArrayList<>();
        Map<Binding, Map<MpitObject, Tags>> shown = new HashMap<>();
        for (Pvar pvar : snapshot.pvars()) {
            if (pvar.binding().equals(Binding.NO_OBJECT)) {
                add(snapshot.total(pvar), common, series);
                continue;
            }
            ObjectLabels kind = labels.computeIfAbsent(
                    pvar.binding(),
                    binding -> new ObjectLabels(binding, binding.equals(Binding.PEER) ? mostPeers : MOST_OBJECTS));
            Map<MpitObject, Tags> objects =
                    shown.computeIfAbsent(pvar.binding(), binding -> kind.assign(snapshot.objects(binding), common));
            objects.forEach((object, tags) -> addOfObject(snapshot.value(pvar, object), tags, series));
            addRest(snapshot, pvar, objects.keySet(), kind.other(common), series);
        }
        for (Cvar cvar : snapshot.catalog().cvars()) {
            boolean numeric = cvar.type() != Cvar.Type.STRING && cvar.type() != Cvar.Type.ENUM;
            if (!numeric || !cvar.binding().equals(Binding.NO_OBJECT) || !mpit.isActive(cvar)) continue;
            series.add(families.of(cvar).series(common, valueOf(cvar)));
        }
        return series;
    }

    /** Frees its handles. Closing the {@code Mpit} does so too. */
    @Override
    public void close() {
        try {
            settings.values().forEach(CvarHandle::close);
        } catch (MpitException closedFirst) {
            // The Mpit took them with it.
        }
        settings.clear();
    }

    private double valueOf(Cvar cvar) {
        try {
            return settings.computeIfAbsent(cvar.index(), index -> mpit.handle(cvar))
                    .readDouble();
        } catch (MpitException e) {
            // Over JMX the handles' leases may have lapsed, so the next reading opens new ones.
            close();
            throw e;
        }
    }

    /** What the objects with series of their own leave out, so that the sum over a process is its total. */
    private void addRest(Snapshot snapshot, Pvar pvar, Set<MpitObject> shown, Tags tags, List<Series> into) {
        boolean someHidden = snapshot.objects(pvar.binding()).size() > shown.size();
        boolean level = pvar.pvarClass() == PvarClass.LEVEL || pvar.pvarClass() == PvarClass.SIZE;
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            Buckets rest = snapshot.total(pvar).asBuckets();
            if (rest.count() == 0) return;
            for (MpitObject object : shown) {
                rest = rest.minus(snapshot.value(pvar, object).asBuckets());
            }
            addHistogram(families.of(pvar), rest, tags, into);
        } else if (pvar.shape() == Pvar.Shape.SCALAR && pvar.isSum()) {
            long rest = snapshot.total(pvar).asLong();
            for (MpitObject object : shown) rest -= snapshot.value(pvar, object).asLong();
            if (rest > 0) into.add(families.of(pvar).series(tags, (double) rest));
        } else if (pvar.shape() == Pvar.Shape.SCALAR && level && someHidden) {
            double rest = 0;
            for (MpitObject object : snapshot.objects(pvar.binding())) {
                if (!shown.contains(object)) {
                    rest += snapshot.value(pvar, object).asDouble();
                }
            }
            into.add(families.of(pvar).series(tags, rest));
        }
    }

    /** Most details of most objects are never used, and would be half of all series. */
    private void addOfObject(Value value, Tags tags, List<Series> into) {
        Pvar pvar = value.pvar();
        boolean detail = pvar.verbosity() != Verbosity.USER_BASIC && pvar.shape() == Pvar.Shape.SCALAR;
        boolean unused = detail && (pvar.isSum() || pvar.enumeration() != null) && value.asDouble() == 0;
        if (!unused) add(value, tags, into);
    }

    private void add(Value value, Tags tags, List<Series> into) {
        Pvar pvar = value.pvar();
        Family family = families.of(pvar);
        Enumeration states = pvar.enumeration();
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            addHistogram(family, value.asBuckets(), tags, into);
        } else if (states != null) {
            addStates(value, states, tags, into);
        } else if (pvar.shape() == Pvar.Shape.SCALAR) {
            // A costly variable that was never switched on has no value, rather than the value 0.
            if (!pvar.isCostly() || value.asDouble() != 0) into.add(family.series(tags, value.asDouble()));
        } else if (pvar.pvarClass() != PvarClass.GENERIC) {
            long[] elements = value.asLongs();
            for (int i = 0; i < Math.min(elements.length, MOST_OBJECTS); i++) {
                Tags indexed = tags.and("index", Integer.toString(i));
                into.add(family.series(indexed, Value.toDouble(pvar.datatype(), elements[i])));
            }
        }
    }

    /** For each state that has occurred, how many elements are in it now. */
    private void addStates(Value value, Enumeration states, Tags tags, List<Series> into) {
        Map<Long, Integer> counts = new HashMap<>();
        for (long state : value.asLongs()) counts.merge(state, 1, Integer::sum);
        Set<Long> seen = statesSeen.computeIfAbsent(value.pvar().index(), index -> new HashSet<>());
        seen.addAll(counts.keySet());
        for (Enumeration.Item state : states.items()) {
            long number = state.value();
            if (!seen.contains(number)) continue;
            into.add(families.of(value.pvar()).series(tags.and("state", state.name()), counts.getOrDefault(number, 0)));
        }
    }

    private static void addHistogram(Family family, Buckets buckets, Tags tags, List<Series> into) {
        if (buckets.count() > 0) {
            into.add(new Series(family, tags, family.inBaseUnits((double) buckets.sum()), buckets));
        }
    }
}
