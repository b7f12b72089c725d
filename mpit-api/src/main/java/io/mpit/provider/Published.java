package io.mpit.provider;

import io.mpit.Bindable;
import io.mpit.Binding;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.spi.Backends;
import io.mpit.spi.Block;
import io.mpit.spi.Names;
import io.mpit.spi.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An object that tools can see. Closing it adds its sums to the totals of the process; later updates are ignored. */
public final class Published implements Bindable, AutoCloseable {
    /** Serials start at a value that depends on the clock, so that one from another process is not taken for ours. */
    private static final long FIRST_SERIAL = ((System.nanoTime() * 0x9E3779B97F4A7C15L) >>> 2) | 1L << 32;

    private static final AtomicLong COUNT = new AtomicLong();

    final @Nullable WriterLock lock;
    private final Map<Object, Cell> cells = new HashMap<>();
    private final Block block;
    private volatile MpitObject object;
    private boolean closed;

    private Published(MpitObject object, @Nullable WriterLock lock) {
        this.object = object;
        this.lock = lock;
        Builtins.load();
        Store store = Backends.get().store();
        block = isProcess() ? store.totals(Binding.NO_OBJECT) : store.publish(object, this);
    }

    static Published publish(
            Binding binding, String name, @Nullable Long id, @Nullable WriterLock lock, Map<String, String> labels) {
        if (binding.equals(Binding.NO_OBJECT)) {
            throw new MpitException(ErrorCode.INVALID, "the process is published already");
        }
        long count = COUNT.incrementAndGet();
        return new Published(describe(binding, FIRST_SERIAL + count, id == null ? count : id, name, labels), lock);
    }

    private static MpitObject describe(Binding binding, long serial, long id, String name, Map<String, String> labels) {
        Map<String, String> clipped = new HashMap<>();
        for (Map.Entry<String, String> label : labels.entrySet()) {
            clipped.put(Names.checked(label.getKey()), Names.clip(label.getValue()));
        }
        return new MpitObject(binding, serial, id, Names.clip(name), clipped);
    }

    static Published process() {
        return Holder.PROCESS;
    }

    @Override
    public MpitObject mpitObject() {
        return object;
    }

    public synchronized void rename(String name) {
        update(name, object.labels());
    }

    /** Adds or changes a label. */
    public synchronized void label(String key, String value) {
        Map<String, String> labels = new HashMap<>(object.labels());
        labels.put(key, value);
        update(object.name(), labels);
    }

    private void update(String name, Map<String, String> labels) {
        MpitObject old = object;
        object = describe(old.binding(), old.serial(), old.id(), name, labels);
        block.describe(object);
    }

    private boolean isProcess() {
        return object.binding().equals(Binding.NO_OBJECT);
    }

    Block block() {
        return block;
    }

    /** This object's cell of a declaration, made on first use. */
    synchronized Cell cell(Binding binding, String name, Object declaration, Cell.Maker maker) {
        if (!binding.equals(object.binding())) {
            throw new MpitException(
                    ErrorCode.INVALID, name + " belongs to a " + binding + ", not to a " + object.binding());
        }
        Cell cell = cells.get(declaration);
        if (cell == null) {
            cell = maker.make(this);
            cells.put(declaration, cell);
            if (closed) {
                cell.detach();
            }
        }
        return cell;
    }

    /** Retires the object. Its writers must be done with it, or be kept out by its lock. */
    @Override
    public void close() {
        List<Cell> open;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            open = new ArrayList<>(cells.values());
        }
        for (Cell cell : open) {
            cell.detach();
        }
        block.retire();
    }

    private static final class Holder {
        static final Published PROCESS = new Published(new MpitObject(Binding.NO_OBJECT, 0, 0, "", Map.of()), null);
    }
}
