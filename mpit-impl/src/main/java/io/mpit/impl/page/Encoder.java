package io.mpit.impl.page;

import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.MpitObject;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Table;
import io.mpit.Unit;
import io.mpit.Variable;
import io.mpit.spi.Heading;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes descriptions as bytes, for the page and for calls between processes. {@link Decoder} reads them. */
public final class Encoder {
    static final int HEADING = 1;
    static final int PVAR = 2;
    static final int CVAR = 3;
    static final int EVENT = 4;
    static final int TABLE = 5;

    private byte[] bytes = new byte[256];
    private int size;

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + more));
        }
    }

    /** Seven bits a byte, lowest first. */
    public Encoder number(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    public Encoder flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public Encoder numbers(long[] values) {
        number(values.length);
        for (long value : values) {
            number(value);
        }
        return this;
    }

    public Encoder text(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        number(utf8.length).reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, size, utf8.length);
        size += utf8.length;
        return this;
    }

    public Encoder process(ProcessInfo process) {
        number(process.pid()).text(process.host()).text(process.program());
        text(process.job()).text(process.jobId()).number(process.rank()).number(process.size());
        return number(process.startMillis()).number(process.startNanos());
    }

    public Encoder object(MpitObject object) {
        number(object.serial()).number(object.id()).text(object.name());
        number(object.labels().size());
        for (Map.Entry<String, String> label : object.labels().entrySet()) {
            text(label.getKey()).text(label.getValue());
        }
        return this;
    }

    /** A pvar, cvar, event type, table or heading. */
    @SuppressWarnings("IfChainToSwitch") // A switch on types takes milliseconds to link at start-up.
    public Encoder declaration(Object info) {
        if (info instanceof Pvar pvar) {
            number(PVAR).variable(pvar).text(pvar.uniqueName());
            text(pvar.pvarClass().name()).text(pvar.datatype().name()).unit(pvar.unit());
            text(pvar.shape().name()).number(pvar.count()).number(pvar.flags().size());
            for (Pvar.Flag flag : pvar.flags()) {
                text(flag.name());
            }
        } else if (info instanceof Cvar cvar) {
            number(CVAR)
                    .variable(cvar)
                    .text(cvar.scope().name())
                    .text(cvar.type().name());
            text(cvar.minimum().toString()).text(cvar.maximum().toString()).text(cvar.defaultValue());
        } else if (info instanceof EventType event) {
            number(EVENT).number(event.index()).text(event.name()).text(event.description());
            text(event.category()).text(event.verbosity().name());
            text(event.binding().name()).fields(event.fields());
        } else if (info instanceof Table table) {
            number(TABLE).number(table.index()).text(table.name()).text(table.description());
            text(table.category()).text(table.binding().name());
            fields(table.columns()).number(table.maxRows());
        } else {
            Heading heading = (Heading) info;
            number(HEADING).text(heading.name()).text(heading.description());
            text(Objects.requireNonNullElse(heading.parent(), ""));
        }
        return this;
    }

    private Encoder variable(Variable variable) {
        number(variable.index()).text(variable.name()).text(variable.description());
        text(variable.category()).text(variable.verbosity().name());
        return text(variable.binding().name()).enumeration(variable.enumeration());
    }

    private Encoder unit(Unit unit) {
        return text(unit.name()).text(unit.baseName()).number(Double.doubleToRawLongBits(unit.baseFactor()));
    }

    private Encoder fields(List<Field> fields) {
        number(fields.size());
        for (Field field : fields) {
            text(field.name()).unit(field.unit()).enumeration(field.enumeration());
        }
        return this;
    }

    private Encoder enumeration(@Nullable Enumeration enumeration) {
        if (enumeration == null) {
            return number(0);
        }
        number(enumeration.items().size());
        for (Enumeration.Item item : enumeration.items()) {
            text(item.name()).number(item.value());
        }
        return text(enumeration.name());
    }
}
