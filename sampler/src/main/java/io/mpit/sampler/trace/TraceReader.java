package io.mpit.sampler.trace;

import io.mpit.sampler.trace.RecordType.Field;
import io.mpit.sampler.trace.RecordType.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A cursor over the events of one trace file, in the order that they were recorded. That is the order of time for each
 * thread, and nearly so across threads. It trusts nothing in the file, and holds no descriptor between calls.
 */
public final class TraceReader {
    private final BlockInput in;
    private final TraceHeader header;
    private final List<Slot> types = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    private Slot current = new Slot(-1, new RecordType("", List.of()));
    private long nanos;
    private long threadId;
    private String threadName = "";
    private Ending ending = Ending.CUT_SHORT;

    /** How a trace ends. */
    public enum Ending {
        /** The program reached {@code Finalize}. */
        FINALIZED,
        /** The process ended before {@code Finalize}, and everything up to then was written. */
        STOPPED,
        /** The file just stops: the process was killed, could not write, or is still running. */
        CUT_SHORT
    }

    /** A type with the values of its latest event. */
    private static final class Slot {
        final int number;
        final RecordType type;
        final long[] values;

        Slot(int number, RecordType type) {
            this.number = number;
            this.type = type;
            this.values = new long[type.fields().size()];
        }
    }

    /** Opens a file, before its first event. */
    public TraceReader(Path file) throws IOException {
        in = new BlockInput(file);
        try {
            if (!in.hasRecord()) throw new EOFException();
            header = readHeader(in);
        } catch (EOFException e) {
            throw in.damaged("it ends inside its header");
        }
    }

    private static TraceHeader readHeader(BlockInput in) throws IOException {
        if (in.unsigned() != TraceFormat.HEADER) throw in.damaged("it has no header");
        TraceHeader header = new TraceHeader(
                in.string(),
                in.string(),
                in.below(TraceFormat.MAX_RANKS, "the rank"),
                in.below(TraceFormat.MAX_RANKS + 1, "the number of ranks"),
                in.unsigned(),
                in.string(),
                in.string(),
                in.signed(),
                in.unsigned());
        if (header.rank() >= header.size()) throw in.damaged("the rank is out of range");
        return header;
    }

    public TraceHeader header() {
        return header;
    }

    /** Moves to the next whole event, and returns whether there was one. */
    public boolean next() throws IOException {
        try {
            while (ending == Ending.CUT_SHORT && in.hasRecord()) {
                int tag = in.below(TraceFormat.FIRST_EVENT + types.size(), "a record's type");
                if (tag >= TraceFormat.FIRST_EVENT) {
                    readEvent(types.get(tag - TraceFormat.FIRST_EVENT));
                    return true;
                }
                readDefinition(tag);
            }
            return false;
        } catch (EOFException cutInsideRecord) {
            return false;
        }
    }

    private void readEvent(Slot slot) throws IOException {
        long time = readTime();
        long[] values = slot.values;
        long changed = in.unsigned();
        if (changed >>> values.length != 0) throw in.damaged("an event has more fields than its type");
        for (; changed != 0; changed &= changed - 1) {
            values[Long.numberOfTrailingZeros(changed)] += in.signed();
        }
        current = slot;
        nanos = time;
    }

    private long readTime() throws IOException {
        long time = nanos + in.signed();
        if (time < -TraceFormat.MAX_NANOS || time > TraceFormat.MAX_NANOS) throw in.damaged("a time is out of range");
        return time;
    }

    private void readDefinition(int tag) throws IOException {
        switch (tag) {
            case TraceFormat.TYPE -> readType();
            case TraceFormat.TEXT -> {
                int slot = in.below(Math.min(texts.size() + 1, TraceFormat.TEXT_SLOTS), "a text's slot");
                String text = in.string();
                if (slot == texts.size()) texts.add(text);
                else texts.set(slot, text);
            }
            case TraceFormat.THREAD -> {
                threadId = in.unsigned();
                threadName = textAt(in.unsigned());
            }
            case TraceFormat.END -> {
                long time = readTime();
                ending = in.unsigned() != 0 ? Ending.FINALIZED : Ending.STOPPED;
                nanos = time;
            }
            default -> throw in.damaged("a record's type is unknown");
        }
    }

    private void readType() throws IOException {
        if (types.size() == TraceFormat.MAX_TYPES) throw in.damaged("it has too many types of event");
        String name = in.string();
        List<Field> fields = new ArrayList<>();
        for (int left = in.below(TraceFormat.MAX_FIELDS + 1, "a number of fields"); left > 0; left--) {
            fields.add(new Field(in.string(), readKind()));
        }
        types.add(new Slot(types.size(), new RecordType(name, fields)));
    }

    private Kind readKind() throws IOException {
        long code = in.unsigned();
        for (Kind kind : Kind.values()) {
            if (kind.code == code) return kind;
        }
        throw in.damaged("a field's kind is unknown");
    }

    public RecordType type() {
        return current.type;
    }

    /** Returns the position of this event's type among the file's types, which count from 0. */
    public int typeNumber() {
        return current.number;
    }

    /** Returns the time since {@link TraceHeader#startNanos}: of this event, or after the last one, of the end. */
    public long nanos() {
        return nanos;
    }

    public long threadId() {
        return threadId;
    }

    public String threadName() {
        return threadName;
    }

    /** Returns the 64 bits of a field. */
    public long integer(int field) {
        return current.values[field];
    }

    /** Returns a field of the kind {@link Kind#TEXT}. */
    public String text(int field) throws TraceFormatException {
        return textAt(integer(field));
    }

    /** Returns a field as the {@code Long} or {@code String} that its kind says. */
    public Object value(int field) throws TraceFormatException {
        return switch (type().fields().get(field).kind()) {
            case INTEGER -> integer(field);
            case TEXT -> text(field);
        };
    }

    private String textAt(long slot) throws TraceFormatException {
        if (slot < 0 || slot >= texts.size()) throw in.damaged("a text is used before it is defined");
        return texts.get((int) slot);
    }

    /** Returns how the trace ends, once {@link #next} has returned false. */
    public Ending ending() {
        return ending;
    }

    /** Returns how many bytes of the file have been read. */
    public long bytesRead() {
        return in.offset();
    }

    /** Returns the error for an event that is well formed but cannot be true. */
    public TraceFormatException damaged(String problem) {
        return in.damaged(problem);
    }
}
