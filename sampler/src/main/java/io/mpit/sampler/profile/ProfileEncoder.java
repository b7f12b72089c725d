package io.mpit.sampler.profile;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes a profile's body: the components of its records in their declared order, big-endian.
 *
 * <p>A list is its length, then its items. A text or a frame is written once: each use is an index into those seen so
 * far, and the next free index means that the item itself follows.
 */
final class ProfileEncoder {
    private final DataOutputStream out;
    private final Map<String, Integer> texts = new HashMap<>();
    private final Map<Frame, Integer> frames = new HashMap<>();

    private interface Item<T> {
        void write(T item) throws IOException;
    }

    ProfileEncoder(DataOutputStream out) {
        this.out = out;
    }

    void profile(Profile profile) throws IOException {
        origin(profile.origin());
        span(profile.span());
        list(new TreeMap<>(profile.settings()).entrySet(), setting -> {
            text(setting.getKey());
            text(setting.getValue());
        });
        list(profile.slices(), this::slice);
        list(profile.regions(), this::region);
        list(profile.operations(), this::operation);
        values(profile.intervalEnds());
        list(profile.series(), this::series);
        list(profile.histograms(), this::histogram);
        list(profile.objects(), this::table);
    }

    private void origin(Profile.Origin origin) throws IOException {
        text(origin.job());
        text(origin.jobId());
        out.writeInt(origin.rank());
        out.writeInt(origin.size());
        text(origin.host());
        out.writeLong(origin.pid());
        text(origin.program());
    }

    private void span(Profile.Span span) throws IOException {
        out.writeLong(span.start().toEpochMilli());
        out.writeLong(span.nanos());
        out.writeLong(span.starvedNanos());
        out.writeBoolean(span.complete());
    }

    @SuppressWarnings("EnumOrdinal") // the order is part of the format, and the fixture test holds it
    private void constant(Enum<?> constant) throws IOException {
        out.writeByte(constant.ordinal());
    }

    private void slice(Slice slice) throws IOException {
        text(slice.thread());
        list(slice.region(), this::text);
        constant(slice.activity());
        out.writeInt(slice.peer());
        text(slice.call());
        list(slice.stack(), this::frame);
        out.writeLong(slice.nanos());
        out.writeLong(slice.samples());
    }

    private void frame(Frame frame) throws IOException {
        if (!isNew(frame, frames)) return;
        text(frame.method());
        text(frame.file());
        out.writeInt(frame.line());
        out.writeBoolean(frame.platform());
    }

    private void region(Profile.Region region) throws IOException {
        list(region.path(), this::text);
        out.writeLong(region.calls());
        out.writeLong(region.nanos());
    }

    private void operation(Profile.Operation operation) throws IOException {
        text(operation.name());
        out.writeLong(operation.nanos());
        list(operation.durations(), this::bucket);
    }

    private void series(Profile.Series series) throws IOException {
        text(series.name());
        text(series.unit());
        constant(series.fold());
        values(series.points());
    }

    private void histogram(Profile.HistogramSeries histogram) throws IOException {
        text(histogram.name());
        text(histogram.unit());
        values(histogram.intervalEnds());
        list(histogram.intervals(), buckets -> list(buckets, this::bucket));
    }

    private void bucket(Profile.Bucket bucket) throws IOException {
        out.writeLong(bucket.value());
        out.writeLong(bucket.count());
    }

    private void table(Profile.ObjectTable table) throws IOException {
        text(table.kind());
        list(table.variables(), this::text);
        list(table.rows(), row -> {
            text(row.name());
            out.writeLong(row.key());
            values(row.totals());
        });
    }

    private void values(Values values) throws IOException {
        out.writeInt(values.size());
        for (int i = 0; i < values.size(); i++) out.writeDouble(values.get(i));
    }

    private void text(String text) throws IOException {
        if (!isNew(text, texts)) return;
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    /** Writes an item's index, and returns whether the item itself has to follow. */
    private <T> boolean isNew(T item, Map<T, Integer> seen) throws IOException {
        int next = seen.size();
        Integer index = seen.putIfAbsent(item, next);
        out.writeInt(index == null ? next : index);
        return index == null;
    }

    private <T> void list(Collection<T> items, Item<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) writer.write(item);
    }
}
