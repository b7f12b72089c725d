package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the objects of one kind while the writer adds and retires them. */
final class KindView {
    final Binding binding;
    final int sequenceWord;
    final List<Place> places = new ArrayList<>();

    private final Words words;
    private final int record;

    /** Where each object was last found, so that reading many by serial does not walk the list for each. */
    private volatile Map<Long, Integer> lastSeen = Map.of();

    KindView(Words words, int record, Binding binding) {
        this.words = words;
        this.record = record;
        this.binding = binding;
        this.sequenceWord = record + Layout.SEQUENCE;
    }

    /** What was read from one object. */
    record Read<T>(ObjectView view, T value) {}

    /** What was read from the totals and from objects that the totals do not include. */
    record Whole<T>(Read<T> totals, List<Read<T>> live) {}

    /** Reads each live object, oldest first. */
    <T> List<Read<T>> live(Function<ObjectView, T> reader) {
        int count = words.number(record + Layout.OBJECTS);
        Decoder.require(count <= words.size() / Layout.RECORD_WORDS, "it has too many objects");
        List<Read<T>> found = new ArrayList<>();
        Map<Long, Integer> seen = new HashMap<>();
        for (int i = 0, link = record + Layout.FIRST_OBJECT; i < count; i++) {
            int object = words.record(link);
            long serial = words.load(object + Layout.SERIAL);
            if (words.number(object + Layout.LIVE) == 1 && words.load(object + Layout.SERIAL) == serial) {
                Decoder.require(serial != 0 && seen.put(serial, object) == null, "an object has the wrong serial");
                read(object, serial, reader).ifPresent(found::add);
            }
            link = object + Layout.NEXT;
        }
        lastSeen = seen;
        found.sort((a, b) -> Long.compare(a.view.serial, b.view.serial));
        return found;
    }

    /** Reads one object; empty if its space has been given up. */
    <T> Optional<Read<T>> read(int object, long serial, Function<ObjectView, T> reader) {
        try {
            ObjectView view = new ObjectView(words, object, serial);
            T value = reader.apply(view);
            return view.isPresent() ? Optional.of(new Read<>(view, value)) : Optional.empty();
        } catch (Damage e) {
            if (words.load(object + Layout.SERIAL) == serial) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** The record of a live object; fails with {@code INVALID}. */
    int find(long serial) {
        Integer object = lastSeen.get(serial);
        if (object == null) {
            object = live(view -> view.record).stream()
                    .filter(read -> read.view.serial == serial)
                    .map(Read::value)
                    .findAny()
                    .orElse(null);
        }
        if (object == null || words.number(object + Layout.LIVE) != 1 || words.load(object + Layout.SERIAL) != serial) {
            throw new MpitException(ErrorCode.INVALID, "the object is not a live " + binding + " of this process");
        }
        return object;
    }

    /**
     * Reads the live objects and then the totals. An object that is retired meanwhile is dropped and the totals are read
     * again, so nothing is counted twice or lost, and however fast objects come and go, the list only shrinks.
     */
    <T> Whole<T> whole(Function<ObjectView, T> reader) {
        List<Read<T>> live = live(reader);
        Read<T> totals;
        do {
            totals = stableTotals(reader);
        } while (live.removeIf(read -> !read.view.isLive()));
        return new Whole<>(totals, live);
    }

    <T> Read<T> totals(Function<ObjectView, T> reader) {
        ObjectView view = new ObjectView(words, words.record(record + Layout.TOTALS), 0);
        return new Read<>(view, reader.apply(view));
    }

    private <T> Read<T> stableTotals(Function<ObjectView, T> reader) {
        Patience patience = new Patience(Duration.ofSeconds(2));
        do {
            long sequence = words.load(sequenceWord);
            if (sequence % 2 == 0) {
                Read<T> totals = totals(reader);
                if (words.load(sequenceWord) == sequence) {
                    return totals;
                }
            }
        } while (patience.waitABit());
        throw new MpitException(
                ErrorCode.NOT_ACCESSIBLE,
                "the totals cannot be read: the process is stopped or dead in the middle of freeing a " + binding);
    }
}
