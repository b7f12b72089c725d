package io.mpit.impl.page;

import static java.util.Objects.requireNonNull;

import io.mpit.Bindable;
import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Snapshot;
import io.mpit.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A snapshot. Whoever takes it fills it before anyone else sees it. */
public final class Totals implements Snapshot {
    private final long nanoTime = System.nanoTime();
    private final Catalog catalog;
    private final List<Pvar> declared;

    /** By the index of a pvar: 0 if it is inactive, else 1 more than its position among the values of an object. */
    private final int[] positions;

    private final long[] @Nullable [] totals;
    private final Map<Binding, List<MpitObject>> objects = new LinkedHashMap<>();
    private final Map<MpitObject, long[][]> values = new HashMap<>();

    Totals(Catalog catalog, List<Pvar> declared) {
        this.catalog = catalog;
        this.declared = declared;
        this.positions = new int[declared.size()];
        this.totals = new long[declared.size()][];
    }

    void addPvar(Pvar pvar, int position, long @Nullable [] total) {
        positions[pvar.index()] = position + 1;
        totals[pvar.index()] = total;
    }

    void addObject(MpitObject object, long[][] ofObject) {
        objects.computeIfAbsent(object.binding(), binding -> new ArrayList<>()).add(object);
        values.put(object, ofObject);
    }

    @Override
    public long nanoTime() {
        return nanoTime;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public List<Pvar> pvars() {
        return declared.stream().filter(pvar -> positions[pvar.index()] > 0).toList();
    }

    @Override
    public List<MpitObject> objects(Binding binding) {
        return Collections.unmodifiableList(objects.getOrDefault(binding, List.of()));
    }

    @Override
    public Optional<Value> findTotal(Pvar pvar) {
        Pvar own = own(pvar);
        return Optional.ofNullable(totals[own.index()]).map(words -> valueOf(own, words));
    }

    @Override
    public Value value(Pvar pvar, Bindable object) {
        Pvar own = own(pvar);
        if (own.binding().equals(Binding.NO_OBJECT)) {
            return total(own);
        }
        long[][] ofObject = values.get(object.mpitObject());
        if (ofObject == null || !object.mpitObject().binding().equals(own.binding())) {
            throw new MpitException(ErrorCode.INVALID, "the object is not a " + own.binding() + " of this snapshot");
        }
        return valueOf(own, ofObject[positions[own.index()] - 1]);
    }

    private static Value valueOf(Pvar pvar, long[] words) {
        return new Value(pvar, words.length == 0 ? new long[pvar.count()] : words);
    }

    /** A pvar that was listed by another process stands for the one of the same name. */
    private Pvar own(Pvar pvar) {
        int index = pvar.index();
        if (index < 0
                || index >= declared.size()
                || !declared.get(index).uniqueName().equals(pvar.uniqueName())) {
            index = catalog.findPvar(pvar.uniqueName()).map(Pvar::index).orElse(declared.size());
        }
        if (index >= declared.size() || positions[index] == 0) {
            throw new MpitException(ErrorCode.INVALID_INDEX, pvar.name() + " is not in this snapshot");
        }
        return declared.get(index);
    }

    public void encode(Encoder out) {
        out.number(declared.size());
        for (int i = 0; i < positions.length; i++) {
            long[] total = totals[i];
            out.number(positions[i]).flag(total != null);
            if (total != null) {
                out.numbers(total);
            }
        }
        out.number(values.size());
        objects.forEach((binding, list) -> list.forEach(object -> {
            long[][] ofObject = requireNonNull(values.get(object));
            out.text(binding.name()).object(object).number(ofObject.length);
            Arrays.stream(ofObject).forEach(out::numbers);
        }));
    }

    /** The catalog must be at least as new as the snapshot. */
    public static Totals decode(Decoder in, Catalog catalog) {
        List<Pvar> pvars = catalog.pvars();
        Totals snapshot = new Totals(catalog, pvars.subList(0, in.upTo(pvars.size())));
        for (Pvar pvar : snapshot.declared) {
            snapshot.addPvar(pvar, in.upTo(pvars.size()) - 1, in.flag() ? in.numbers() : null);
        }
        for (int i = in.count(); i > 0; i--) {
            MpitObject object = in.object(new Binding(in.text()));
            long[][] ofObject = new long[in.count()][];
            Arrays.setAll(ofObject, position -> in.numbers());
            snapshot.addObject(object, ofObject);
        }
        return snapshot;
    }
}
