package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.spi.Block;
import io.mpit.spi.CvarEntry;
import io.mpit.spi.Entry;
import io.mpit.spi.EventEntry;
import io.mpit.spi.Identity;
import io.mpit.spi.Memory;
import io.mpit.spi.PvarEntry;
import io.mpit.spi.Registry;
import io.mpit.spi.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this process's declarations and objects in its page. One monitor guards all changes of structure. Nothing under
 * it takes a writer's lock or calls a provider, so providers may call in while holding theirs.
 */
public final class PageWriter implements Store, Consumer<Entry<?>> {
    /** Hears of a cvar's new value, under the monitor. The serial is 0 for the process's own value. */
    public interface SettingListener {
        void changed(Cvar cvar, long serial, String before, String after);
    }

    final OwnPage page = OwnPage.INSTANCE;
    final Space space = new Space();
    final Map<Long, StoredObject> objects = new HashMap<>();
    final Set<StoredObject> polled = new LinkedHashSet<>();
    volatile @Nullable SettingListener settingListener;

    private final Map<Binding, StoredKind> kinds = new HashMap<>();
    private final Map<Entry<?>, Integer> records = new HashMap<>();
    private final Map<Entry<?>, String> settings = new HashMap<>();
    private final List<PvarEntry> pvars = new ArrayList<>();
    private final List<CvarEntry> cvars = new ArrayList<>();
    private final List<EventEntry> events = new ArrayList<>();
    private int lastLink = Layout.CATALOG;
    private int recordCount;
    private volatile boolean keep;

    /** Makes the page. There is one writer in a process. */
    public PageWriter() {
        page.set(Layout.VERSION, Layout.VERSION_VALUE);
        page.set(Layout.SIZE, Layout.seal(PageFile.FIRST_WORDS));
        page.set(Layout.CATALOG, Layout.seal(0));
        page.set(Layout.RECORDS, Layout.seal(0));
        space.replaceText(Layout.IDENTITY, identity());
        beat();
    }

    /** Writes the declarations made so far, follows later ones, and shows the page to readers. */
    public synchronized void open() {
        Registry.listen(this);
        catchUp();
        page.publish(Layout.MAGIC, Layout.MAGIC_VALUE);
        OwnPage.FILE.reveal();
    }

    public Optional<Path> path() {
        return Optional.ofNullable(OwnPage.FILE.path());
    }

    public void beat() {
        page.set(Layout.HEARTBEAT_NANOS, System.nanoTime());
        page.set(Layout.HEARTBEAT_MILLIS, System.currentTimeMillis());
    }

    public boolean keepsAtExit() {
        return keep || System.getenv("_MPIT_KEEP_PAGE") != null;
    }

    @Override
    public void keepAtExit(boolean wanted) {
        keep = wanted;
    }

    @Override
    public Memory memory() {
        return page;
    }

    @Override
    public synchronized void identityChanged() {
        space.replaceText(Layout.IDENTITY, identity());
    }

    private static byte[] identity() {
        return new Encoder().process(Identity.current()).toBytes();
    }

    @Override
    public synchronized Block totals(Binding binding) {
        return kind(binding).totals;
    }

    @Override
    public synchronized Block publish(MpitObject object, Object owner) {
        StoredObject stored = kind(object.binding()).publish(object, owner);
        objects.put(object.serial(), stored);
        return stored;
    }

    /** A declaration is new, or its activity or value has changed. */
    @Override
    public synchronized void accept(Entry<?> entry) {
        Integer record = records.get(entry);
        if (record == null) {
            catchUp();
        } else {
            refresh(entry, record);
        }
    }

    private void catchUp() {
        for (Entry<?> entry : Registry.from(records.size())) {
            if (!declare(entry)) {
                return;
            }
        }
    }

    private boolean declare(Entry<?> entry) {
        Encoder info = new Encoder().declaration(entry.info()).number(entry.slot());
        StoredKind kind = kind(bindingOf(entry.info()));
        if (entry instanceof PvarEntry pvar) {
            info.number(pvar.shift()).number(pvar.width());
        }
        int record = kind.record == 0
                ? 0
                : newRecord(entry instanceof PvarEntry ? Layout.TYPE_PVAR : Layout.TYPE_OTHER, info);
        if (record == 0) {
            return false;
        }
        page.set(record + Layout.KIND, Layout.seal(kind.record));
        if (entry instanceof PvarEntry pvar) {
            space.replaceText(record + Layout.NAME, pvar.info().uniqueName().getBytes(StandardCharsets.UTF_8));
            page.set(record + Layout.PLACE, Layout.place(pvar));
            pvars.add(pvar);
            if (pvar.info().isSum() && pvar.info().count() > 0) {
                kind.sums.add(pvar);
            }
        } else if (entry instanceof CvarEntry cvar) {
            cvars.add(cvar);
        } else if (entry instanceof EventEntry event) {
            events.add(event);
        }
        refresh(entry, record);
        records.put(entry, record);
        append(record);
        return true;
    }

    private static Binding bindingOf(Object info) {
        if (info instanceof Variable variable) {
            return variable.binding();
        }
        return info instanceof Table table ? table.binding() : Binding.NO_OBJECT;
    }

    private void refresh(Entry<?> entry, int record) {
        long active = Layout.seal(entry.isActive() ? 1 : 0);
        if (page.get(record + Layout.ACTIVE) != active) {
            page.publish(record + Layout.ACTIVE, active);
            kind(bindingOf(entry.info())).moved();
        }
        if (entry instanceof CvarEntry cvar) {
            String value = cvar.value();
            setting(cvar, 0, record + Layout.SETTING, settings.put(cvar, value), value);
        }
    }

    void setting(CvarEntry cvar, long serial, int link, @Nullable String before, String after) {
        if (!after.equals(before)) {
            space.replaceText(link, after.getBytes(StandardCharsets.UTF_8));
            SettingListener listener = settingListener;
            if (listener != null && before != null) {
                listener.changed(cvar.info(), serial, before, after);
            }
        }
    }

    private StoredKind kind(Binding binding) {
        StoredKind kind = kinds.get(binding);
        if (kind == null) {
            int record = newRecord(Layout.TYPE_KIND, new Encoder().text(binding.name()));
            kind = new StoredKind(this, binding, record);
            kinds.put(binding, kind);
            if (kind.record != 0) {
                append(record);
            }
        }
        return kind;
    }

    private int newRecord(int type, Encoder info) {
        int text = space.text(info.toBytes());
        int record = text == 0 ? 0 : space.allocate(Layout.RECORD_WORDS);
        if (record == 0) {
            space.freeText(text);
        } else {
            page.set(record + Layout.NEXT, Layout.seal(0));
            page.set(record + Layout.TYPE, Layout.seal(type));
            page.set(record + Layout.INFO, Layout.seal(text));
        }
        return record;
    }

    private void append(int record) {
        page.publish(lastLink, Layout.seal(record));
        page.publish(Layout.RECORDS, Layout.seal(++recordCount));
        lastLink = record + Layout.NEXT;
    }

    public synchronized PvarEntry entry(Pvar pvar) {
        return pvars.get(pvar.index());
    }

    public synchronized CvarEntry entry(Cvar cvar) {
        return cvars.get(cvar.index());
    }

    public synchronized EventEntry entry(EventType type) {
        return events.get(type.index());
    }

    /** An object that is live, or is retired and still pinned. */
    public synchronized Optional<StoredObject> object(long serial) {
        return Optional.ofNullable(objects.get(serial));
    }

    /** A word for a running mark. */
    public synchronized int allocateMark() {
        int word = space.allocate(1);
        if (word == 0) {
            throw new MpitException(ErrorCode.MEMORY, "the page has no room for another watermark");
        }
        return word;
    }

    public synchronized void freeMark(int word) {
        space.free(word, 1);
    }

    public synchronized long refusals() {
        return space.refusals();
    }

    public void onSettingChange(SettingListener listener) {
        settingListener = listener;
    }

    /** Asks the suppliers of all polled pvars for their values. */
    public void pollAll() {
        List<Runnable> due = new ArrayList<>();
        synchronized (this) {
            for (StoredObject object : polled) due.addAll(object.polls.values());
        }
        run(due);
    }

    /** Asks one pvar's supplier in one object, or with a serial of 0 in all. */
    public void poll(Pvar pvar, long serial) {
        List<Runnable> due = new ArrayList<>();
        synchronized (this) {
            int slot = entry(pvar).slot();
            for (StoredObject object :
                    serial == 0 ? polled : object(serial).stream().toList()) {
                Runnable refresh = object.kind.binding.equals(pvar.binding()) ? object.polls.get(slot) : null;
                if (refresh != null) due.add(refresh);
            }
        }
        run(due);
    }

    private static void run(List<Runnable> due) {
        for (Runnable refresh : due) {
            refresh.run();
        }
    }
}
