package io.mpit.sampler.profile;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link ProfileEncoder} writes, and checks each length, index and range, so that later code need not. */
final class ProfileDecoder {
    /** What a histogram can hold; as a time, some 140 years. */
    private static final long LARGEST_AMOUNT = History.LARGEST_VALUE;

    private final ByteBuffer in;
    private final List<String> texts = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();

    private interface Item<T> {
        T read() throws IOException;
    }

    private ProfileDecoder(byte[] body) {
        in = ByteBuffer.wrap(body);
    }

    static Profile decode(byte[] body) throws IOException {
        try {
            return new ProfileDecoder(body).profile();
        } catch (BufferUnderflowException e) {
            throw new IOException("the profile is cut off", e);
        }
    }

    private Profile profile() throws IOException {
        Profile.Origin origin = origin();
        var span = new Profile.Span(Instant.ofEpochMilli(amount()), amount(), amount(), flag());
        Map<String, String> settings = new HashMap<>();
        for (int i = length(2 * Integer.BYTES); i > 0; i--) settings.put(text(), text());
        List<Slice> slices = list(() -> slice(origin.size()));
        List<Profile.Region> regions = list(() -> new Profile.Region(regionPath(), amount(), amount()));
        List<Profile.Operation> operations = list(() -> new Profile.Operation(text(), amount(), list(this::bucket)));
        Values ends = intervalEnds();
        var profile = new Profile(
                origin,
                span,
                settings,
                slices,
                regions,
                operations,
                ends,
                list(() -> new Profile.Series(text(), text(), oneOf(Profile.Fold.values()), values(ends.size()))),
                list(this::histogram),
                list(this::table));
        check(!in.hasRemaining(), "bytes follow its end");
        return profile;
    }

    private Profile.Origin origin() throws IOException {
        var origin = new Profile.Origin(text(), text(), in.getInt(), in.getInt(), text(), in.getLong(), text());
        check(origin.size() <= ProfileFormat.MAX_RANKS, "too many ranks");
        check(origin.rank() >= 0 && origin.rank() < origin.size(), "its rank is outside its job");
        return origin;
    }

    private Slice slice(int ranks) throws IOException {
        var slice = new Slice(
                text(),
                regionPath(),
                oneOf(Activity.values()),
                in.getInt(),
                text(),
                list(() -> shared(frames, () -> new Frame(text(), text(), in.getInt(), flag()))),
                amount(),
                amount());
        check(slice.peer() >= Slice.NO_PEER && slice.peer() < ranks, "a peer is outside its job");
        return slice;
    }

    private Values intervalEnds() throws IOException {
        Values ends = values();
        for (int i = 0; i < ends.size(); i++) {
            check(ends.get(i) > (i == 0 ? 0 : ends.get(i - 1)), "time runs backwards");
            check(ends.get(i) <= (double) LARGEST_AMOUNT, "a time is out of range");
        }
        return ends;
    }

    private Profile.HistogramSeries histogram() throws IOException {
        var histogram = new Profile.HistogramSeries(text(), text(), intervalEnds(), list(() -> list(this::bucket)));
        check(histogram.intervals().size() == histogram.intervalEnds().size(), "a histogram has the wrong length");
        return histogram;
    }

    private Profile.Bucket bucket() throws IOException {
        return new Profile.Bucket(amount(), amount());
    }

    private List<String> regionPath() throws IOException {
        List<String> path = list(this::text);
        check(path.size() <= RegionTimes.MOST_DEPTH, "regions nest too deeply");
        return path;
    }

    private Profile.ObjectTable table() throws IOException {
        String kind = text();
        List<String> variables = list(this::text);
        return new Profile.ObjectTable(
                kind, variables, list(() -> new Profile.ObjectRow(text(), in.getLong(), values(variables.size()))));
    }

    private Values values(int expected) throws IOException {
        Values values = values();
        check(values.size() == expected, "a list of values has the wrong length");
        return values;
    }

    private Values values() throws IOException {
        double[] values = new double[length(Double.BYTES)];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getDouble();
            check(Double.isFinite(values[i]), "a value is not a number");
        }
        return Values.of(values);
    }

    private String text() throws IOException {
        return shared(texts, () -> {
            byte[] bytes = new byte[length(1)];
            in.get(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        });
    }

    private <T> T shared(List<T> seen, Item<T> reader) throws IOException {
        int index = in.getInt();
        check(index >= 0 && index <= seen.size(), "an index is out of range");
        if (index == seen.size()) seen.add(reader.read());
        return seen.get(index);
    }

    private <T> List<T> list(Item<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int i = length(Integer.BYTES); i > 0; i--) items.add(reader.read());
        return items;
    }

    private <T> T oneOf(T[] constants) throws IOException {
        int index = Byte.toUnsignedInt(in.get());
        check(index < constants.length, "a code is unknown");
        return constants[index];
    }

    private int length(int leastItemBytes) throws IOException {
        int length = in.getInt();
        check(length >= 0 && length <= in.remaining() / leastItemBytes, "a length runs past its end");
        return length;
    }

    private long amount() throws IOException {
        long amount = in.getLong();
        check(amount >= 0 && amount <= LARGEST_AMOUNT, "a time or count is out of range");
        return amount;
    }

    private boolean flag() {
        return in.get() != 0;
    }

    private static void check(boolean holds, String fault) throws IOException {
        if (!holds) throw new IOException("the profile is damaged: " + fault);
    }
}
