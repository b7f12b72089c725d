package io.mpit.impl.page;

import static java.util.Objects.requireNonNull;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Rows;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.spi.GrowingCatalog;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a page, trusting nothing in it. It runs no code in the writer, which may be stopped or dead. */
public final class PageReader {
    /** Where a cvar or a table lies. */
    private record Spot(KindView kind, int record, int slot) {}

    private final Words words;
    private final String name;
    private final GrowingCatalog catalog = new GrowingCatalog();
    private final Map<Binding, KindView> kinds = new LinkedHashMap<>();
    private final List<Place> pvars = new ArrayList<>();
    private final List<Spot> cvars = new ArrayList<>();
    private final List<Spot> tables = new ArrayList<>();
    private int nextLink = Layout.CATALOG;
    private int recordsRead;

    /** The name is for messages. */
    public PageReader(Words words, String name) {
        this.words = words;
        this.name = name;
    }

    /** Runs a read, and words any damage that it meets. */
    public <T> T guarded(Supplier<T> read) {
        try {
            return read.get();
        } catch (Damage e) {
            throw damaged(e);
        }
    }

    public MpitException damaged(Damage damage) {
        return new MpitException(ErrorCode.NOT_ACCESSIBLE, name + " is damaged: " + damage.getMessage());
    }

    static MpitException gone(Binding binding) {
        return new MpitException(
                ErrorCode.NOT_ACCESSIBLE, "the " + binding + " has been freed, and its values are gone");
    }

    static MpitException ambiguous(String what, Binding binding) {
        return new MpitException(ErrorCode.INVALID, what + " has no total: name one " + binding);
    }

    public ProcessInfo process() {
        try {
            return new Decoder(words.text(Layout.IDENTITY)).process();
        } catch (Damage e) {
            throw damaged(e);
        }
    }

    /** The declarations, brought up to date. */
    public synchronized GrowingCatalog catalog() {
        try {
            int records = words.number(Layout.RECORDS);
            Decoder.require(records <= words.size() / Layout.RECORD_WORDS, "it has too many records");
            for (; recordsRead < records; recordsRead++) {
                int record = words.record(nextLink);
                Decoder.require(record + Layout.NEXT != nextLink, "its records form a loop");
                readRecord(record);
                nextLink = record + Layout.NEXT;
            }
            return catalog;
        } catch (Damage e) {
            throw damaged(e);
        }
    }

    private void readRecord(int record) {
        Decoder info = new Decoder(words.text(record + Layout.INFO));
        if (words.number(record + Layout.TYPE) == Layout.TYPE_KIND) {
            Binding binding = new Binding(info.text());
            Decoder.require(kinds.put(binding, new KindView(words, record, binding)) == null, "a kind is there twice");
            return;
        }
        Object declared = info.declarationInto(catalog);
        int slot = info.upTo(Integer.MAX_VALUE);
        if (declared instanceof Pvar pvar) {
            int shift = info.upTo(Long.SIZE - 1);
            int width = info.upTo(Long.SIZE - shift);
            Decoder.require(width == Long.SIZE || (width > 0 && pvar.shape() == Pvar.Shape.ARRAY), "a width is wrong");
            Place place = new Place(words, pvar, kind(pvar.binding()), record, slot, shift, width, Total.of(pvar));
            pvars.add(place);
            place.kind().places.add(place);
        } else if (declared instanceof Cvar cvar) {
            cvars.add(new Spot(kind(cvar.binding()), record, slot));
        } else if (declared instanceof Table table) {
            tables.add(new Spot(kind(table.binding()), record, slot));
        }
    }

    private KindView kind(Binding binding) {
        KindView kind = kinds.get(binding);
        if (kind == null) {
            throw new Damage("a kind is missing");
        }
        return kind;
    }

    private synchronized <T> T at(List<T> list, int index) {
        return list.get(index);
    }

    private synchronized @Nullable KindView findKind(Binding binding) {
        catalog();
        return kinds.get(binding);
    }

    public boolean isActive(Variable variable) {
        return isActive(
                variable instanceof Pvar ? at(pvars, variable.index()).record() : at(cvars, variable.index()).record);
    }

    boolean isActive(int record) {
        try {
            return words.number(record + Layout.ACTIVE) == 1;
        } catch (Damage e) {
            throw damaged(e);
        }
    }

    /** A number that changes when an object of a kind comes, goes or is renamed. */
    public long stamp(Binding binding) {
        KindView kind = findKind(binding);
        return kind == null ? 0 : words.load(kind.sequenceWord);
    }

    public List<MpitObject> objects(Binding binding) {
        KindView kind = findKind(binding);
        return kind == null
                ? List.of()
                : guarded(() -> kind.live(view -> view.describe(binding)).stream()
                        .map(KindView.Read::value)
                        .toList());
    }

    /** A serial of 0 stands for the whole process, here and below. */
    public Reading reading(Pvar pvar, long serial) {
        return guarded(() -> new PageReading(this, at(pvars, pvar.index()), serial));
    }

    /** The level under a watermark. */
    public Reading level(Pvar watermark, long serial) {
        return guarded(() -> new PageReading(this, at(pvars, watermark.index()).level(), serial));
    }

    /** Follows the value of a cvar. */
    public Watch setting(Cvar cvar, long serial) {
        Spot spot = at(cvars, cvar.index());
        int object = serial == 0 ? 0 : guarded(() -> spot.kind.find(serial));
        Function<ObjectView, String> ofObject = view -> {
            int link = view.word(spot.slot);
            return settingAt(cvar, link == 0 || words.load(link) == 0 ? spot.record + Layout.SETTING : link);
        };
        return () -> guarded(() -> {
            if (serial != 0) {
                return spot.kind
                        .read(object, serial, ofObject)
                        .orElseThrow(() -> gone(cvar.binding()))
                        .value();
            }
            List<KindView.Read<String>> live = spot.kind.live(ofObject);
            return live.size() == 1 ? live.getFirst().value() : settingAt(cvar, spot.record + Layout.SETTING);
        });
    }

    private String settingAt(Cvar cvar, int link) {
        String text = new String(words.text(link), StandardCharsets.UTF_8);
        try {
            return text.equals(cvar.defaultValue()) && cvar.type() == Cvar.Type.STRING ? text : cvar.parse(text);
        } catch (MpitException e) {
            throw new Damage("a setting has an illegal value");
        }
    }

    public Optional<Rows> rows(Table table, long serial) {
        Spot spot = at(tables, table.index());
        Function<ObjectView, Optional<Rows>> copy = view -> copyRows(table, view.array(spot.slot));
        return guarded(() -> {
            if (serial != 0) {
                return spot.kind
                        .read(spot.kind.find(serial), serial, copy)
                        .orElseThrow(() -> gone(table.binding()))
                        .value();
            }
            List<KindView.Read<Optional<Rows>>> live = spot.kind.live(copy);
            if (live.size() > 1) {
                throw ambiguous(table.name(), table.binding());
            }
            return (live.isEmpty() ? spot.kind.totals(copy) : live.getFirst()).value();
        });
    }

    private Optional<Rows> copyRows(Table table, int start) {
        if (start == 0) {
            return Optional.of(new Rows(table, new long[0], 0, 0));
        }
        int columns = table.columns().size();
        Decoder.require(
                words.number(start - 1) == Layout.TABLE_CELLS + (long) columns * table.maxRows(),
                "a table has the wrong length");
        Patience patience = new Patience(Duration.ofMillis(100));
        do {
            long sequence = words.load(start + Layout.TABLE_SEQUENCE);
            if (sequence % 2 == 0) {
                long rows = words.load(start + Layout.TABLE_ROWS);
                long omitted = words.load(start + Layout.TABLE_OMITTED);
                Decoder.require(rows >= 0 && rows <= table.maxRows(), "a table has too many rows");
                long[] cells = new long[(int) rows * columns];
                Arrays.setAll(cells, i -> words.load(start + Layout.TABLE_CELLS + i));
                if (words.load(start + Layout.TABLE_SEQUENCE) == sequence) {
                    return Optional.of(new Rows(table, cells, omitted, sequence / 2));
                }
            }
        } while (patience.waitABit());
        return Optional.empty();
    }

    public Totals snapshot() {
        Map<KindView, List<Place>> placesByKind = new LinkedHashMap<>();
        List<Pvar> declared;
        synchronized (this) {
            declared = catalog().pvars();
            kinds.values().forEach(kind -> placesByKind.put(kind, List.copyOf(kind.places)));
        }
        return guarded(() -> {
            Totals totals = new Totals(catalog, declared);
            placesByKind.forEach((kind, places) -> copyKind(kind, places, totals));
            return totals;
        });
    }

    @SuppressWarnings("ArrayRecordComponent") // Private, and handed on without a copy.
    private record Copy(@Nullable MpitObject object, long[][] values) {}

    private static void copyKind(KindView kind, List<Place> places, Totals totals) {
        KindView.Whole<Copy> whole = kind.whole(view -> {
            long[][] values = new long[places.size()][];
            Arrays.setAll(values, i -> places.get(i).read(view));
            return new Copy(view.serial == 0 ? null : view.describe(kind.binding), values);
        });
        for (KindView.Read<Copy> read : whole.live()) {
            totals.addObject(requireNonNull(read.value().object), read.value().values);
        }
        List<long[]> column = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            Place place = places.get(i);
            column.clear();
            for (KindView.Read<Copy> read : whole.live()) {
                column.add(read.value().values[i]);
            }
            if (place.isActive()) {
                totals.addPvar(place.pvar(), i, place.combine(whole.totals().value().values[i], column));
            }
        }
    }

    /** The words that tell whether the structure or a table is changing. */
    synchronized List<Integer> sequenceWords() {
        catalog();
        List<Integer> found = new ArrayList<>();
        kinds.values().forEach(kind -> found.add(kind.sequenceWord));
        for (Spot table : tables) {
            found.add(table.kind.totals(view -> view.array(table.slot)).value());
            table.kind.live(view -> view.array(table.slot)).forEach(read -> found.add(read.value()));
        }
        found.removeIf(word -> word == 0);
        return found;
    }
}
