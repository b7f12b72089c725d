package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.Buckets;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.Table;
import io.mpit.ValueType;
import io.mpit.spi.Backends;
import io.mpit.spi.Block;
import io.mpit.spi.Entry;
import io.mpit.spi.Marks;
import io.mpit.spi.Memory;
import io.mpit.spi.PvarEntry;
import io.mpit.spi.Registry;
import org.jspecify.annotations.Nullable;

/**
 * A declared pvar or table. Keep it in a static field, and keep what {@link #of} gives beside the object.
 *
 * @param <T> what its values are written through
 */
public final class Metric<T> {
    static final int LONGEST_ARRAY = 1 << 22;

    /** What the values are written through. */
    enum Form {
        COUNTER,
        SHARED_COUNTER,
        GAUGE,
        POLLED,
        LEVEL,
        HISTOGRAM,
        ARRAY,
        TABLE,
        /** Nothing: it is a view of another metric's words. */
        VIEW
    }

    final Entry<?> entry;
    final Form form;
    final Binding binding;
    private final String name;
    private final Metric<?> source;
    private final Maker maker = new Maker(0);
    private @Nullable LevelTotal total;

    // Guarded by Instrumentation.
    final boolean costly;
    int demand;
    volatile boolean enabled;

    Metric(Pvar pvar, Form form, @Nullable Metric<?> source, int slot, int shift, int width) {
        this.entry = new Described(pvar, slot, shift, width);
        this.form = form;
        this.binding = pvar.binding();
        this.name = pvar.name();
        this.source = source == null ? this : source;
        this.costly = pvar.isCostly();
    }

    Metric(Table table) {
        this.entry = new Entry<>(table, Registry.reserve(table.binding(), 1));
        this.form = Form.TABLE;
        this.binding = table.binding();
        this.name = table.name();
        this.source = this;
        this.costly = false;
        this.enabled = true;
    }

    /** Whether anyone wants it measured now: one load. Test it before work such as reading the clock. */
    public boolean enabled() {
        return enabled;
    }

    /** The writer of an object's value, the same on every call. It never takes the object's lock. */
    public T of(Published object) {
        return cell(object, maker);
    }

    /** The writer of an array whose length depends on the object. */
    public T of(Published object, int length) {
        if (form != Form.ARRAY || pvar().count() != 0 || length < 1 || length > LONGEST_ARRAY) {
            throw new MpitException(ErrorCode.INVALID, name + " cannot be given the length " + length);
        }
        T array = cell(object, new Maker(length));
        if (((WordArray) array).length() != length) {
            throw new MpitException(ErrorCode.INVALID, name + " already has another length in this object");
        }
        return array;
    }

    /** The writer of a variable of the whole process. This makes the page, if there is none yet. */
    public T ofProcess() {
        return of(Published.process());
    }

    @SuppressWarnings("unchecked") // The builder chose T by the form.
    private T cell(Published object, Maker by) {
        return (T) object.cell(binding, name, this, by);
    }

    /** Makes the pvar inactive, until it is declared again. */
    public void withdraw() {
        entry.setActive(false);
    }

    Pvar pvar() {
        return (Pvar) entry.info();
    }

    private synchronized LevelTotal total() {
        if (total == null) {
            total = new LevelTotal(Backends.get().store().totals(binding).locate(entry.slot()));
        }
        return total;
    }

    private final class Maker implements Cell.Maker {
        private final int length;

        Maker(int length) {
            this.length = length;
        }

        @Override
        public Cell make(Published object) {
            Block block = object.block();
            int slot = entry.slot();
            return switch (form) {
                case COUNTER -> new Counter(block.locate(slot));
                case SHARED_COUNTER -> new SharedCounter(block.locate(slot));
                case GAUGE -> new Gauge(block.locate(slot), pvar().datatype() == ValueType.DOUBLE);
                case POLLED -> new Polled(block, slot, pvar());
                case LEVEL -> level(object);
                case HISTOGRAM -> new Distribution(block.allocate(slot, Buckets.WORDS));
                case ARRAY -> array(block, length == 0 ? pvar().count() : length);
                case TABLE -> table(block, (Table) entry.info());
                case VIEW -> throw new IllegalStateException(name + " has no writer");
            };
        }

        private Level level(Published object) {
            // The process is the only object of its kind, and its block is the kind's totals.
            LevelTotal sum = binding.equals(Binding.NO_OBJECT) ? new LevelTotal(Memory.NOWHERE) : total();
            return new Level(object.block().locate(entry.slot()), object.lock, sum);
        }

        private WordArray array(Block block, int words) {
            if (words == 0) {
                throw new MpitException(ErrorCode.INVALID, name + " needs a length");
            }
            return new WordArray(block.allocate(entry.slot(), words), words, binding.equals(Binding.NO_OBJECT));
        }

        private TableWriter table(Block block, Table table) {
            int words = TableWriter.HEADER + table.maxRows() * table.columns().size();
            return new TableWriter(block.allocate(entry.slot(), words), table);
        }
    }

    private final class Described extends PvarEntry {
        Described(Pvar pvar, int slot, int shift, int width) {
            super(pvar, slot, shift, width);
        }

        @Override
        public void demand(int change) {
            Instrumentation.demand(source, change);
        }

        @Override
        public Marks marks(@Nullable Object owner) {
            if (binding.equals(Binding.NO_OBJECT)) {
                return ((Level) source.ofProcess()).marks();
            }
            return owner == null ? source.total() : ((Level) source.of((Published) owner)).marks();
        }
    }
}
