package io.mpit.sampler.profile;

import io.mpit.Binding;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the counters of each object of one kind gained while recording. */
final class ObjectTotals {
    /** Later objects count only towards the totals of the process. */
    static final int MOST_OBJECTS = 4096;

    private final Binding binding;
    private final List<Pvar> columns = new ArrayList<>();
    private final Map<MpitObject, Row> rows = new LinkedHashMap<>();

    private static final class Row {
        String name = "";
        double[] last = new double[0];
        double[] gained = new double[0];
    }

    ObjectTotals(Binding binding) {
        this.binding = binding;
    }

    /** Adds a counter of this kind of object. */
    void addColumn(Pvar pvar) {
        columns.add(pvar);
    }

    /** Takes the next snapshot. What was gained since the one before counts only if {@code recording}. */
    void update(Snapshot snapshot, boolean recording) {
        boolean[] active = new boolean[snapshot.catalog().pvars().size()];
        for (Pvar pvar : snapshot.pvars()) active[pvar.index()] = true;
        for (MpitObject object : snapshot.objects(binding)) {
            if (rows.size() < MOST_OBJECTS && !rows.containsKey(object)) rows.put(object, new Row());
            Row row = rows.get(object);
            if (row == null) continue;
            row.name = object.name();
            row.last = Arrays.copyOf(row.last, columns.size());
            row.gained = Arrays.copyOf(row.gained, columns.size());
            for (int i = 0; i < columns.size(); i++) {
                if (!active[columns.get(i).index()]) continue;
                double total = snapshot.value(columns.get(i), object).asDouble();
                if (!Double.isFinite(total)) continue;
                if (recording) row.gained[i] += Math.max(0, total - row.last[i]);
                row.last[i] = total;
            }
        }
    }

    Profile.ObjectTable table() {
        List<String> names = new ArrayList<>();
        for (Pvar pvar : columns) names.add(pvar.uniqueName());
        List<Profile.ObjectRow> table = new ArrayList<>();
        for (Map.Entry<MpitObject, Row> entry : rows.entrySet()) {
            Values totals = Values.of(Arrays.copyOf(entry.getValue().gained, columns.size()));
            table.add(
                    new Profile.ObjectRow(entry.getValue().name, entry.getKey().id(), totals));
        }
        return new Profile.ObjectTable(binding.name(), names, table);
    }
}
