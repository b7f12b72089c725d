package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.Buckets;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.Scope;
import io.mpit.Table;
import io.mpit.Unit;
import io.mpit.ValueType;
import io.mpit.Verbosity;
import io.mpit.spi.GrowingCatalog;
import io.mpit.spi.Heading;
import io.mpit.spi.Names;
import io.mpit.spi.Registry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote, trusting none of it: anything else gives {@link Damage}. */
public final class Decoder {
    private static final int LONGEST_ARRAY = 1 << 22;

    private final byte[] bytes;
    private int position;

    public Decoder(byte[] bytes) {
        this.bytes = bytes;
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Damage("a number is cut off");
    }

    /** A number from 0 to {@code most}. */
    public int upTo(int most) {
        long value = number();
        require(value >= 0 && value <= most, "a number is out of range");
        return (int) value;
    }

    /** The number of items that follow, each of at least one byte. */
    public int count() {
        int count = upTo(bytes.length);
        require(count <= bytes.length - position, "a list is cut off");
        return count;
    }

    public boolean flag() {
        return upTo(1) == 1;
    }

    public long[] numbers() {
        long[] values = new long[count()];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return values;
    }

    public String text() {
        int length = count();
        position += length;
        return new String(bytes, position - length, length, StandardCharsets.UTF_8);
    }

    public <E extends Enum<E>> E constant(Class<E> type) {
        String name = text();
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        throw new Damage("it has an unknown " + type.getSimpleName());
    }

    public ProcessInfo process() {
        return new ProcessInfo(
                number(), text(), text(), text(), text(), (int) number(), (int) number(), number(), number());
    }

    public MpitObject object(Binding binding) {
        long serial = number();
        long id = number();
        String name = text();
        Map<String, String> labels = new HashMap<>();
        for (int i = count(); i > 0; i--) {
            labels.put(name(), text());
        }
        return new MpitObject(binding, serial, id, name, labels);
    }

    /** Reads a declaration, adds it to a catalog and returns it. */
    public Object declarationInto(GrowingCatalog catalog) {
        try {
            Object info = switch (upTo(Encoder.TABLE)) {
                case Encoder.PVAR -> pvar();
                case Encoder.CVAR -> cvar();
                case Encoder.EVENT -> event();
                case Encoder.TABLE -> table();
                default -> heading();
            };
            catalog.add(info);
            return info;
        } catch (MpitException | NumberFormatException e) {
            throw new Damage("a declaration is wrong: " + e.getMessage());
        }
    }

    private String name() {
        String name = text();
        try {
            return Names.checked(name);
        } catch (MpitException e) {
            throw new Damage("it has an illegal name");
        }
    }

    private Heading heading() {
        String name = name();
        String description = text();
        String parent = text();
        return new Heading(name, description, parent.isEmpty() ? null : parent);
    }

    private record Common(
            int index,
            String name,
            String description,
            String category,
            Verbosity verbosity,
            Binding binding,
            @Nullable Enumeration enumeration) {}

    private Common common() {
        return new Common(
                upTo(Registry.LIMIT),
                name(),
                text(),
                name(),
                constant(Verbosity.class),
                new Binding(name()),
                enumeration());
    }

    private Pvar pvar() {
        Common common = common();
        Pvar pvar = new Pvar(
                common.index,
                common.name,
                text(),
                common.description,
                common.category,
                common.verbosity,
                common.binding,
                constant(PvarClass.class),
                constant(ValueType.class),
                unit(),
                common.enumeration,
                constant(Pvar.Shape.class),
                upTo(LONGEST_ARRAY),
                flags());
        int count = pvar.shape() == Pvar.Shape.SCALAR ? 1 : Buckets.WORDS;
        require(pvar.shape() == Pvar.Shape.ARRAY || pvar.count() == count, "a pvar has the wrong length");
        require(pvar.shape() == Pvar.Shape.SCALAR || !pvar.pvarClass().isWatermark(), "a watermark is an array");
        return pvar;
    }

    private Set<Pvar.Flag> flags() {
        Set<Pvar.Flag> flags = new HashSet<>();
        for (int i = count(); i > 0; i--) {
            flags.add(constant(Pvar.Flag.class));
        }
        return flags;
    }

    private Cvar cvar() {
        Common common = common();
        Scope scope = constant(Scope.class);
        Cvar.Type type = constant(Cvar.Type.class);
        require(
                (type == Cvar.Type.ENUM || type == Cvar.Type.BOOLEAN) == (common.enumeration != null),
                "a cvar is wrong");
        return new Cvar(
                common.index,
                common.name,
                common.description,
                common.category,
                common.verbosity,
                common.binding,
                scope,
                type,
                common.enumeration,
                bound(type),
                bound(type),
                text());
    }

    private Number bound(Cvar.Type type) {
        if (type == Cvar.Type.DOUBLE) {
            return Double.valueOf(text());
        }
        return Long.valueOf(text());
    }

    private EventType event() {
        EventType event = new EventType(
                upTo(Registry.LIMIT), name(), text(), name(), constant(Verbosity.class), new Binding(name()), fields());
        require(event.fields().size() <= EventType.MAX_FIELDS, "an event has too many fields");
        return event;
    }

    private Table table() {
        Table table = new Table(
                upTo(Registry.LIMIT), name(), text(), name(), new Binding(name()), fields(), upTo(LONGEST_ARRAY));
        require(!table.columns().isEmpty(), "a table has no columns");
        return table;
    }

    private Unit unit() {
        return new Unit(text(), text(), Double.longBitsToDouble(number()));
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (int i = count(); i > 0; i--) {
            fields.add(new Field(text(), unit(), enumeration()));
        }
        return fields;
    }

    private @Nullable Enumeration enumeration() {
        List<Enumeration.Item> items = new ArrayList<>();
        for (int i = count(); i > 0; i--) {
            items.add(new Enumeration.Item(text(), (int) number()));
        }
        return items.isEmpty() ? null : new Enumeration(text(), items);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Damage(otherwise);
        }
    }
}
