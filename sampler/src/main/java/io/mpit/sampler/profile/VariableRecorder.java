package io.mpit.sampler.profile;

import io.mpit.Binding;
import io.mpit.Buckets;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows every variable of a process, without knowing any by name: totals over time, and totals for each object. */
final class VariableRecorder {
    /** With {@link History#MOST_POINTS}, this bounds the series at 8 MiB. */
    static final int MOST_VARIABLES = 4096;

    private final Mpit mpit;
    private final Session session;
    private final boolean startsCostly;
    private final History history = new History();
    private final Map<String, Track> tracks = new HashMap<>();
    private final Map<Binding, ObjectTotals> objects = new LinkedHashMap<>();

    /**
     * One variable. A snapshot has only lifetime peaks, so a watermark needs a handle; and a started handle is what
     * switches a costly variable on, or any counter under {@code instrument=off}.
     */
    private static final class Track {
        @Nullable
        PvarHandle handle;

        double lastSum;

        @Nullable
        Buckets lastBuckets;
    }

    VariableRecorder(Mpit mpit, Session session, boolean startsCostly) {
        this.mpit = mpit;
        this.session = session;
        this.startsCostly = startsCostly;
    }

    History history() {
        return history;
    }

    List<Profile.ObjectTable> objects() {
        List<Profile.ObjectTable> tables = new ArrayList<>();
        for (ObjectTotals totals : objects.values()) tables.add(totals.table());
        return tables;
    }

    /** Returns whether a variable was measured throughout, and not only if some other tool asked for it. */
    boolean measures(String name) {
        Track track = tracks.get(name);
        return track != null && track.handle != null;
    }

    /** Reads everything. What was gained since the last reading counts only if {@code recording}. */
    void read(boolean recording) {
        Snapshot snapshot = mpit.snapshot();
        for (Pvar pvar : snapshot.pvars()) {
            // An array of states or levels has no one value to draw.
            if (pvar.shape() == Pvar.Shape.ARRAY && !pvar.isSum()) continue;
            Track track = tracks.get(pvar.uniqueName());
            if (track == null && tracks.size() < MOST_VARIABLES) track = follow(pvar);
            Value total = snapshot.findTotal(pvar).orElse(null);
            if (track != null && total != null) read(pvar, track, total, recording);
        }
        for (ObjectTotals totals : objects.values()) totals.update(snapshot, recording);
    }

    private void read(Pvar pvar, Track track, Value total, boolean recording) {
        String name = pvar.uniqueName();
        String unit = pvar.unit().name();
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            Buckets now = total.asBuckets();
            if (recording) history.add(name, unit, track.lastBuckets == null ? now : now.minus(track.lastBuckets));
            track.lastBuckets = now;
        } else if (pvar.isSum()) {
            double sum = 0;
            for (long word : total.asLongs()) sum += Value.toDouble(pvar.datatype(), word);
            if (recording) history.add(name, unit, Profile.Fold.SUM, Math.max(0, sum - track.lastSum));
            track.lastSum = sum;
        } else {
            PvarHandle handle = track.handle;
            Value value = handle != null && hasOwnMark(pvar) ? handle.readResetValue() : total;
            Profile.Fold fold = pvar.pvarClass() == PvarClass.LOWWATERMARK ? Profile.Fold.MIN : Profile.Fold.MAX;
            if (recording) history.add(name, unit, fold, value.asDouble());
        }
    }

    private Track follow(Pvar pvar) {
        Track track = new Track();
        tracks.put(pvar.uniqueName(), track);
        if (pvar.isSum() && pvar.shape() == Pvar.Shape.SCALAR && !pvar.binding().equals(Binding.NO_OBJECT)) {
            objects.computeIfAbsent(pvar.binding(), ObjectTotals::new).addColumn(pvar);
        }
        if (pvar.isCostly() ? startsCostly : pvar.isSum() || hasOwnMark(pvar)) track.handle = start(pvar);
        return track;
    }

    private @Nullable PvarHandle start(Pvar pvar) {
        try {
            PvarHandle handle = session.handle(pvar);
            if (!pvar.isContinuous()) handle.start();
            return handle;
        } catch (MpitException withdrawn) {
            if (mpit.isActive(pvar)) throw withdrawn;
            return null;
        }
    }

    private boolean hasOwnMark(Pvar pvar) {
        return pvar.pvarClass().isWatermark() && pvar.isAtomic() && !pvar.isReadonly() && mpit.isActive(pvar);
    }
}
