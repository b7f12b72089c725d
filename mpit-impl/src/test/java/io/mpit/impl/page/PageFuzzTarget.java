package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.Snapshot;
import io.mpit.Table;
import io.mpit.Value;
import io.mpit.spi.GrowingCatalog;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads everything from some bytes, as a page and as a declaration. Only a refusal may come out. */
public final class PageFuzzTarget {
    private PageFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        try {
            // In a page, checksums keep the fuzzer from reaching the decoder.
            GrowingCatalog catalog = new GrowingCatalog();
            Decoder declarations = new Decoder(bytes);
            while (true) {
                declarations.declarationInto(catalog);
            }
        } catch (Damage _) {
            // That is how every input ends.
        }
        try {
            if (bytes.length >= Layout.HEADER_WORDS * Long.BYTES) {
                readAll(bytes);
            }
        } catch (MpitException _) {
            // A refusal.
        }
    }

    /** Returns all that the page says apart from the values of its pvars and tables. */
    static List<Object> readAll(byte[] bytes) {
        PageReader reader =
                new PageReader(new InMemory(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)), "the page");
        GrowingCatalog catalog = reader.catalog();
        List<Object> said = new ArrayList<>(catalog.from(0));
        said.add(reader.process());
        Snapshot snapshot = reader.snapshot();
        said.add(snapshot.pvars());
        for (Binding binding : catalog.bindings()) {
            reader.objects(binding).forEach(object -> said.add(List.of(object.id(), object.name(), object.labels())));
        }
        for (Pvar pvar : snapshot.pvars()) {
            snapshot.findTotal(pvar).map(Value::toString).ifPresent(_ -> load(reader.reading(pvar, 0)));
            snapshot.objects(pvar.binding()).forEach(object -> load(reader.reading(pvar, object.serial())));
        }
        catalog.cvars().forEach(cvar -> said.add(reader.setting(cvar, 0).get()));
        for (Table table : catalog.tables()) {
            snapshot.objects(table.binding()).forEach(object -> reader.rows(table, object.serial()));
        }
        return said;
    }

    private static void load(Reading reading) {
        reading.load(new long[reading.count()]);
        reading.load(new long[reading.count()]);
    }

    private record InMemory(ByteBuffer bytes) implements Words {
        @Override
        public long load(int word) {
            return bytes.getLong(word * Long.BYTES);
        }

        @Override
        public int size() {
            return Math.min(number(Layout.SIZE), bytes.capacity() / Long.BYTES);
        }

        @Override
        public void copy(int word, byte[] into) {
            bytes.get(word * Long.BYTES, into);
        }
    }
}
