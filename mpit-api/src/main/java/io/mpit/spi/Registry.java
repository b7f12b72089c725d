package io.mpit.spi;

import io.mpit.Binding;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The declarations of this process, in order. */
public final class Registry {
    /** The most declarations of one process. */
    public static final int LIMIT = 100_000;

    /** The words of a cache line. An object grows by whole lines, so no variable's words may cross one. */
    public static final int LINE = 8;

    /** The monitor of this class, which guards declaring. Nothing slow runs under it. */
    public static final Object LOCK = Registry.class;

    private static final List<Entry<?>> ENTRIES = new ArrayList<>();
    private static final Map<Binding, Integer> WORDS = new HashMap<>();
    private static final GrowingCatalog CATALOG = new GrowingCatalog();
    private static volatile @Nullable Consumer<Entry<?>> listener;

    private Registry() {}

    public static GrowingCatalog catalog() {
        return CATALOG;
    }

    /** Adds an entry. Call {@link #announce} once the monitor is released. */
    public static synchronized void add(Entry<?> entry) {
        if (ENTRIES.size() >= LIMIT) {
            throw new MpitException(ErrorCode.MEMORY, "a process can make at most " + LIMIT + " declarations");
        }
        CATALOG.add(entry.info());
        ENTRIES.add(entry);
    }

    /** Sets words aside in every object of a kind, and returns the slot of the first. */
    public static synchronized int reserve(Binding binding, int words) {
        int slot = words(binding);
        if (slot % LINE + words > LINE) {
            slot += LINE - slot % LINE;
        }
        WORDS.put(binding, slot + words);
        return slot;
    }

    public static synchronized int words(Binding binding) {
        return WORDS.getOrDefault(binding, 0);
    }

    /** The entries from an index on. */
    public static synchronized List<Entry<?>> from(int index) {
        return new ArrayList<>(ENTRIES.subList(index, ENTRIES.size()));
    }

    /** Tells the store that an entry is new, or that its activity or value has changed. */
    public static void announce(Entry<?> entry) {
        Consumer<Entry<?>> present = listener;
        if (present != null) {
            present.accept(entry);
        }
    }

    public static void listen(Consumer<Entry<?>> store) {
        listener = store;
    }
}
