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

/**
 * Follows every variable of a process, without knowing any by name: totals over time, and totals for each object.
 *
 * <p>A snapshot takes a millisecond from the program's core. So in this process the sums and peaks are read through
 * their handles for each point, and a snapshot is taken for the rest only once in ten points.
 */
final class VariableRecorder {
    /** With {@link History#MOST_POINTS}, this bounds the series at 8 MiB. */
    static final int MOST_VARIABLES = 4096;

    private static final long POINT_NANOS = 200_000_000;
    private static final long SNAPSHOT_NANOS = 10 * POINT_NANOS;

    private final Mpit mpit;
    private final Session session;
    private final boolean startsCostly;
    private final boolean inProcess;
    private final History numbers = new History(POINT_NANOS);
    private final History histograms = new History(SNAPSHOT_NANOS);
    private final Map<String, Track> tracks = new HashMap<>();
    private final List<Track> readByHandle = new ArrayList<>();
    private final Map<Binding, ObjectTotals> objects = new LinkedHashMap<>();
    private long snapshotNanos;

    /**
     * One variable. A snapshot has only lifetime peaks, so a watermark needs a handle; and a started handle is what
     * switches a costly variable on, or any counter under {@code instrument=off}.
     */
    private static final class Track {
        final Pvar pvar;
        final @Nullable PvarHandle handle;
        final boolean byHandle;
        double lastSum;

        @Nullable
        Buckets lastBuckets;

        Track(Pvar pvar, @Nullable PvarHandle handle, boolean byHandle) {
            this.pvar = pvar;
            this.handle = handle;
            this.byHandle = byHandle;
        }
    }

    VariableRecorder(Mpit mpit, Session session, boolean startsCostly, boolean inProcess) {
        this.mpit = mpit;
        this.session = session;
        this.startsCostly = startsCostly;
        this.inProcess = inProcess;
    }

    Values ends() {
        return numbers.ends();
    }

    List<Profile.Series> series() {
        return numbers.series();
    }

    List<Profile.HistogramSeries> histograms() {
        return histograms.histograms();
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

    boolean isPointDue(long nanos) {
        return nanos >= numbers.dueNanos();
    }

    boolean isSnapshotDue(long nanos) {
        return !inProcess || nanos - snapshotNanos >= SNAPSHOT_NANOS;
    }

    /** Leaves out what was gained since the last reading. */
    void skip() {
        readSnapshot(false);
        readHandles(false);
    }

    /** Records every variable up to a time. */
    void recordAll(long nanos) {
        readSnapshot(true);
        histograms.advanceTo(nanos);
        snapshotNanos = nanos;
        recordSumsAndPeaks(nanos);
    }

    void recordSumsAndPeaks(long nanos) {
        readHandles(true);
        numbers.advanceTo(nanos);
    }

    /** Takes the totals of the objects, before one of them goes. */
    void recordObjects() {
        Snapshot snapshot = mpit.snapshot();
        for (ObjectTotals totals : objects.values()) totals.update(snapshot, true);
    }

    private void readSnapshot(boolean recording) {
        Snapshot snapshot = mpit.snapshot();
        for (Pvar pvar : snapshot.pvars()) {
            // An array of states or levels has no one value to draw.
            if (pvar.shape() == Pvar.Shape.ARRAY && !pvar.isSum()) continue;
            Track track = tracks.get(pvar.uniqueName());
            if (track == null && tracks.size() < MOST_VARIABLES) track = follow(pvar, snapshot);
            if (track == null || track.byHandle) continue;
            Value total = snapshot.findTotal(pvar).orElse(null);
            if (total != null) take(track, total, recording);
        }
        for (ObjectTotals totals : objects.values()) totals.update(snapshot, recording);
    }

    private void readHandles(boolean recording) {
        for (Track track : readByHandle) {
            PvarHandle handle = track.handle;
            if (handle == null || !mpit.isActive(track.pvar)) continue;
            try {
                if (track.pvar.isSum()) {
                    takeSum(track, handle.readDouble(), recording);
                } else {
                    takeLevel(track, handle.readResetValue(), recording);
                }
            } catch (MpitException e) {
                rethrowUnlessWithdrawn(track.pvar, e);
            }
        }
    }

    private void take(Track track, Value total, boolean recording) {
        Pvar pvar = track.pvar;
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            Buckets now = total.asBuckets();
            Buckets gained = track.lastBuckets == null ? now : now.minus(track.lastBuckets);
            if (recording) histograms.add(pvar.uniqueName(), pvar.unit().name(), gained);
            track.lastBuckets = now;
        } else if (pvar.isSum()) {
            double sum = 0;
            for (long word : total.asLongs()) sum += Value.toDouble(pvar.datatype(), word);
            takeSum(track, sum, recording);
        } else {
            takeLevel(track, total, recording);
        }
    }

    private void takeSum(Track track, double sum, boolean recording) {
        double gained = Math.max(0, sum - track.lastSum);
        if (recording) numbers.add(track.pvar.uniqueName(), track.pvar.unit().name(), Profile.Fold.SUM, gained);
        track.lastSum = sum;
    }

    private void takeLevel(Track track, Value level, boolean recording) {
        Pvar pvar = track.pvar;
        Profile.Fold fold = pvar.pvarClass() == PvarClass.LOWWATERMARK ? Profile.Fold.MIN : Profile.Fold.MAX;
        if (recording) numbers.add(pvar.uniqueName(), pvar.unit().name(), fold, level.asDouble());
    }

    private Track follow(Pvar pvar, Snapshot snapshot) {
        boolean plainSum = pvar.isSum() && pvar.shape() == Pvar.Shape.SCALAR;
        if (plainSum && !pvar.binding().equals(Binding.NO_OBJECT)) {
            objects.computeIfAbsent(pvar.binding(), ObjectTotals::new).addColumn(pvar);
        }
        boolean ownMark = pvar.pvarClass().isWatermark() && pvar.isAtomic() && !pvar.isReadonly();
        PvarHandle handle = (pvar.isCostly() ? startsCostly : pvar.isSum() || ownMark) ? start(pvar) : null;
        Track track = new Track(pvar, handle, handle != null && (ownMark || (plainSum && inProcess)));
        // A handle starts from 0, and all that a late variable has counted so far falls within the profile.
        if (track.byHandle && plainSum) track.lastSum = -snapshot.total(pvar).asDouble();
        if (track.byHandle) readByHandle.add(track);
        tracks.put(pvar.uniqueName(), track);
        return track;
    }

    private @Nullable PvarHandle start(Pvar pvar) {
        try {
            PvarHandle handle = session.handle(pvar);
            if (!pvar.isContinuous()) handle.start();
            return handle;
        } catch (MpitException e) {
            rethrowUnlessWithdrawn(pvar, e);
            return null;
        }
    }

    private void rethrowUnlessWithdrawn(Pvar pvar, MpitException failure) {
        if (mpit.isActive(pvar)) throw failure;
    }
}
