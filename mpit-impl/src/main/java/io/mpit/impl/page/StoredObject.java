package io.mpit.impl.page;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.spi.Block;
import io.mpit.spi.CvarEntry;
import io.mpit.spi.Memory;
import io.mpit.spi.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One object's place in this process's page, or a kind's totals. It keeps its space while a tool has it pinned. */
public final class StoredObject implements Block {
    private record Extent(int record, int word, int firstSlot, int slots) {}

    final StoredKind kind;

    /** 0 if the page had no room for the object. */
    final int record;

    final Map<Integer, Runnable> polls = new HashMap<>();

    private final PageWriter writer;
    private final OwnPage page;
    private final @Nullable MpitObject object;
    private final @Nullable Object owner;
    private final List<Extent> extents = new ArrayList<>();
    private final List<Integer> arrays = new ArrayList<>();
    private final Map<CvarEntry, String> settings = new HashMap<>(2);
    private int slots;
    private int pins;
    private boolean released;
    private long retiredNanos;
    private volatile boolean retired;

    StoredObject(StoredKind kind, int record, @Nullable MpitObject object, @Nullable Object owner) {
        this.kind = kind;
        this.record = record;
        this.writer = kind.writer;
        this.page = writer.page;
        this.object = object;
        this.owner = owner;
        this.released = record == 0;
        if (record != 0) {
            page.set(record + Layout.SLOTS, Layout.seal(0));
        }
    }

    /** What the provider published it with. */
    public @Nullable Object owner() {
        return owner;
    }

    public long id() {
        return object == null ? 0 : object.id();
    }

    public boolean isRetired() {
        return retired;
    }

    public boolean wasLiveAt(long nanoTime) {
        return !retired || nanoTime - retiredNanos <= 0;
    }

    /** The word of a slot, or 0 if the object does not reach it. */
    int find(int slot) {
        for (Extent extent : extents) {
            if (slot < extent.firstSlot + extent.slots) {
                return extent.word + slot - extent.firstSlot;
            }
        }
        return 0;
    }

    int findArray(int slot) {
        int link = find(slot);
        return link == 0 || page.get(link) == 0 ? 0 : (int) page.get(link) + 1;
    }

    @Override
    public int locate(int slot) {
        synchronized (writer) {
            return released || (slot >= slots && !extend()) ? Memory.NOWHERE : find(slot);
        }
    }

    /** Covers all slots declared so far, and at least doubles, so that late declarations make few extents. */
    private boolean extend() {
        int wanted = Math.max(Registry.words(kind.binding) - slots, slots);
        int count = Math.ceilDiv(wanted, Registry.LINE) * Registry.LINE;
        int word = writer.space.allocate(count);
        int at = word == 0 ? 0 : extents.isEmpty() ? record : writer.space.allocate(Layout.RECORD_WORDS);
        if (at == 0) {
            return false;
        }
        page.set(at + Layout.VALUES, Layout.seal(word));
        page.set(at + Layout.MORE, Layout.seal(0));
        page.publish(at + Layout.SLOTS, Layout.seal(count));
        if (!extents.isEmpty()) {
            page.publish(extents.getLast().record + Layout.MORE, Layout.seal(at));
        }
        extents.add(new Extent(at, word, slots, count));
        slots += count;
        kind.moved();
        return true;
    }

    @Override
    public int allocate(int slot, int words) {
        synchronized (writer) {
            int link = locate(slot);
            if (link == Memory.NOWHERE) {
                return Memory.NOWHERE;
            }
            int array = (int) page.get(link);
            if (array == 0) {
                array = writer.space.allocate(1 + words);
                if (array == 0) {
                    return Memory.NOWHERE;
                }
                arrays.add(array);
                page.set(array, Layout.seal(words));
                page.publish(link, Layout.seal(array));
                kind.moved();
            } else if ((int) page.get(array) != words) {
                throw new MpitException(ErrorCode.INVALID, "an object's array cannot change its length");
            }
            return array + 1;
        }
    }

    @Override
    public void setting(CvarEntry entry, String value) {
        synchronized (writer) {
            int link = locate(entry.slot());
            if (link != Memory.NOWHERE && object != null) {
                writer.setting(entry, object.serial(), link, settings.put(entry, value), value);
            }
        }
    }

    @Override
    public void poll(int slot, Runnable refresh) {
        synchronized (writer) {
            if (!retired) {
                polls.put(slot, refresh);
                writer.polled.add(this);
            }
        }
    }

    @Override
    public void describe(MpitObject renamed) {
        synchronized (writer) {
            if (!released) {
                writer.space.replaceText(
                        record + Layout.INFO, new Encoder().object(renamed).toBytes());
                kind.moved();
            }
        }
    }

    @Override
    public void retire() {
        synchronized (writer) {
            writer.polled.remove(this);
            retiredNanos = System.nanoTime();
            retired = true;
            if (!released) {
                kind.retire(this);
            }
            releaseIfUnused();
        }
    }

    /** Keeps the last values readable after the object is retired. False if they are gone already. */
    public boolean pin() {
        synchronized (writer) {
            pins += released ? 0 : 1;
            return !released;
        }
    }

    public void unpin() {
        synchronized (writer) {
            pins--;
            releaseIfUnused();
        }
    }

    private void releaseIfUnused() {
        if (!retired || pins > 0 || object == null) {
            return;
        }
        writer.objects.remove(object.serial());
        if (released) {
            return;
        }
        released = true;
        kind.release(record);
        Space space = writer.space;
        space.freeText((int) page.get(record + Layout.INFO));
        for (CvarEntry setting : settings.keySet()) {
            space.freeText((int) page.get(find(setting.slot())));
        }
        for (int array : arrays) {
            space.free(array, 1 + (int) page.get(array));
        }
        for (Extent extent : extents) {
            space.free(extent.word, extent.slots);
            if (extent.record != record) {
                space.free(extent.record, Layout.RECORD_WORDS);
            }
        }
    }
}
