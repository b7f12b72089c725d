package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.Buckets;
import io.mpit.Enumeration;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.Unit;
import io.mpit.ValueType;
import io.mpit.Verbosity;
import io.mpit.spi.GrowingCatalog;
import io.mpit.spi.Registry;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares a pvar. The options come first; the last call says what it is and makes the declaration. */
public final class PvarBuilder {
    private final String category;
    private final String name;
    private final String description;
    private final Set<Pvar.Flag> flags = new HashSet<>();
    private Binding binding = Binding.NO_OBJECT;
    private Verbosity verbosity = Verbosity.USER_BASIC;
    private Unit unit = Unit.NONE;
    private @Nullable Enumeration enumeration;
    private boolean real;
    private int count = 1;
    private @Nullable Metric<?> source;
    private int offset;
    private int shift;
    private int width = Long.SIZE;

    PvarBuilder(String category, String name, String description) {
        this.category = category;
        this.name = name;
        this.description = description;
        flags.add(Pvar.Flag.ATOMIC);
    }

    /** Gives each object of a kind a value of its own. */
    public PvarBuilder per(Kind kind) {
        binding = kind.binding();
        return this;
    }

    public PvarBuilder unit(Unit valueUnit) {
        unit = valueUnit;
        return this;
    }

    public PvarBuilder verbosity(Verbosity level) {
        verbosity = level;
        return this;
    }

    /** Names the values of a state. */
    public PvarBuilder states(Enumeration names) {
        enumeration = names;
        return this;
    }

    /** Makes a gauge or a polled value a double. A percentage always is. */
    public PvarBuilder real() {
        real = true;
        return this;
    }

    /** Makes {@link Metric#enabled} true only while a tool has started it, or under {@code instrument=full}. */
    public PvarBuilder costly() {
        flags.add(Pvar.Flag.COSTLY);
        return this;
    }

    /** Refuses writes and resets of its handles. */
    public PvarBuilder readonly() {
        flags.add(Pvar.Flag.READONLY);
        return this;
    }

    /** Has its handles run from allocation, and refuses to start and stop them. */
    public PvarBuilder continuous() {
        flags.add(Pvar.Flag.CONTINUOUS);
        return this;
    }

    /** Refuses to read and reset its handles in one step. */
    public PvarBuilder notAtomic() {
        flags.remove(Pvar.Flag.ATOMIC);
        return this;
    }

    /** Counts occurrences; one writer at a time. */
    public Metric<Counter> counter() {
        return declare(Metric.Form.COUNTER, PvarClass.COUNTER, Pvar.Shape.SCALAR);
    }

    /** Adds up amounts, such as bytes; one writer at a time. */
    public Metric<Counter> aggregate() {
        return declare(Metric.Form.COUNTER, PvarClass.AGGREGATE, Pvar.Shape.SCALAR);
    }

    /** Adds up time, in nanoseconds unless a unit is given; one writer at a time. */
    public Metric<Counter> timer() {
        return declare(Metric.Form.COUNTER, PvarClass.TIMER, Pvar.Shape.SCALAR);
    }

    public Metric<SharedCounter> sharedCounter() {
        return declare(Metric.Form.SHARED_COUNTER, PvarClass.COUNTER, Pvar.Shape.SCALAR);
    }

    public Metric<SharedCounter> sharedAggregate() {
        return declare(Metric.Form.SHARED_COUNTER, PvarClass.AGGREGATE, Pvar.Shape.SCALAR);
    }

    public Metric<SharedCounter> sharedTimer() {
        return declare(Metric.Form.SHARED_COUNTER, PvarClass.TIMER, Pvar.Shape.SCALAR);
    }

    public Metric<Level> level() {
        return declare(Metric.Form.LEVEL, PvarClass.LEVEL, Pvar.Shape.SCALAR);
    }

    /** Declares the high watermark of a level, and returns that level. */
    public Metric<Level> peakOf(Metric<Level> level) {
        return watermark(level, PvarClass.HIGHWATERMARK, Watermarks.PEAK);
    }

    /** Declares the low watermark of a level, and returns that level. A level begins at 0. */
    public Metric<Level> lowOf(Metric<Level> level) {
        return watermark(level, PvarClass.LOWWATERMARK, Watermarks.LOW);
    }

    private Metric<Level> watermark(Metric<Level> level, PvarClass pvarClass, int word) {
        viewOf(level);
        unit = level.pvar().unit();
        offset = word;
        declare(Metric.Form.VIEW, pvarClass, Pvar.Shape.SCALAR);
        return level;
    }

    /** A value that is set: of class STATE, LEVEL, SIZE, PERCENTAGE (0 to 1) or GENERIC. */
    public Metric<Gauge> gauge(PvarClass pvarClass) {
        require(!pvarClass.isSum(), "a gauge cannot be a sum");
        return declare(Metric.Form.GAUGE, pvarClass, Pvar.Shape.SCALAR);
    }

    /** A value that is asked for, of any class but the watermarks. */
    public Metric<Polled> polled(PvarClass pvarClass) {
        flags.add(Pvar.Flag.POLLED);
        return declare(Metric.Form.POLLED, pvarClass, Pvar.Shape.SCALAR);
    }

    public Metric<Distribution> histogram() {
        count = Buckets.WORDS;
        return declare(Metric.Form.HISTOGRAM, PvarClass.GENERIC, Pvar.Shape.HISTOGRAM);
    }

    /** An array of a fixed length, or with 0 of the length given to {@link Metric#of(Published, int)}. */
    public Metric<WordArray> array(PvarClass pvarClass, int length) {
        require(length >= 0 && length <= Metric.LONGEST_ARRAY, "an array has at most 4,194,304 elements");
        require(length > 0 || !binding.equals(Binding.NO_OBJECT), "an array of the process needs a length");
        count = length;
        return declare(Metric.Form.ARRAY, pvarClass, Pvar.Shape.ARRAY);
    }

    /**
     * Declares some bits of each word of an array as an array of their own, and returns the whole array. With
     * {@link #states} the bits are an unsigned STATE; otherwise a signed GENERIC, so that -1 reads as -1.
     */
    public Metric<WordArray> bitsOf(Metric<WordArray> words, int lowestBit, int bits) {
        require(lowestBit >= 0 && bits > 0 && lowestBit + bits <= Long.SIZE, "the bits lie outside the word");
        viewOf(words);
        count = words.pvar().count();
        shift = lowestBit;
        width = bits;
        declare(Metric.Form.VIEW, enumeration == null ? PvarClass.GENERIC : PvarClass.STATE, Pvar.Shape.ARRAY);
        return words;
    }

    private void viewOf(Metric<?> other) {
        source = other;
        binding = other.binding;
        if (other.costly) {
            flags.add(Pvar.Flag.COSTLY);
        }
    }

    private <T> Metric<T> declare(Metric.Form form, PvarClass pvarClass, Pvar.Shape shape) {
        ValueType datatype = datatype(form, pvarClass);
        if (unit.name().isEmpty() && (pvarClass == PvarClass.TIMER || pvarClass == PvarClass.PERCENTAGE)) {
            unit = pvarClass == PvarClass.TIMER ? Unit.NANOSECONDS : Unit.RATIO;
        }
        Metric<T> metric;
        synchronized (Registry.LOCK) {
            Pvar namesake = Registry.catalog().findPvar(name).orElse(null);
            String unique = namesake == null || namesake.pvarClass() == pvarClass
                    ? name
                    : GrowingCatalog.qualifiedName(name, pvarClass);
            Pvar pvar = new Pvar(
                    Declared.PVARS.indexFor(unique),
                    name,
                    unique,
                    description,
                    category,
                    verbosity,
                    binding,
                    pvarClass,
                    datatype,
                    unit,
                    enumeration,
                    shape,
                    count,
                    flags);
            metric = Declared.PVARS.find(unique, pvar);
            if (metric == null) {
                metric = new Metric<>(pvar, form, source, slot(form), shift, width);
                Declared.PVARS.add(unique, metric.entry, metric);
                Instrumentation.add(metric);
            } else if (metric.form != form) {
                throw Declared.conflict(name);
            }
        }
        metric.entry.setActive(true);
        return metric;
    }

    private int slot(Metric.Form form) {
        return source == null
                ? Registry.reserve(binding, form == Metric.Form.LEVEL ? Watermarks.WORDS : 1)
                : source.entry.slot() + offset;
    }

    private ValueType datatype(Metric.Form form, PvarClass pvarClass) {
        require(!pvarClass.isWatermark() || form == Metric.Form.VIEW, "a watermark is declared on a level");
        require(enumeration == null || pvarClass == PvarClass.STATE, "only a STATE has named values");
        if (real || pvarClass == PvarClass.PERCENTAGE) {
            require(form == Metric.Form.GAUGE || form == Metric.Form.POLLED, "only gauges can be doubles");
            require(!pvarClass.isSum() && pvarClass != PvarClass.STATE, "sums and states are integers");
            return ValueType.DOUBLE;
        }
        if (pvarClass == PvarClass.STATE) {
            return ValueType.INT;
        }
        return pvarClass == PvarClass.GENERIC && form != Metric.Form.HISTOGRAM ? ValueType.INT64_T : ValueType.UINT64_T;
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new MpitException(ErrorCode.INVALID, name + ": " + otherwise);
        }
    }
}
