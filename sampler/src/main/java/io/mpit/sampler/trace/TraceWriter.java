package io.mpit.sampler.trace;

import static io.mpit.sampler.trace.TraceFormat.BLOCK_HEADER_BYTES;
import static io.mpit.sampler.trace.TraceFormat.MAX_FIELDS;
import static io.mpit.sampler.trace.TraceFormat.MAX_TEXT_BYTES;
import static io.mpit.sampler.trace.TraceFormat.MAX_TEXT_CHARS;
import static io.mpit.sampler.trace.TraceFormat.MAX_VARINT_BYTES;
import static io.mpit.sampler.trace.TraceFormat.U32;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Encodes one rank's events in the {@link TraceFormat}, a block at a time. One thread may use it at a time. */
public final class TraceWriter implements Closeable {
    private static final int MAX_EVENT_BYTES = (3 + MAX_FIELDS) * MAX_VARINT_BYTES;
    private static final int MAX_STRING_BYTES = MAX_VARINT_BYTES + MAX_TEXT_BYTES;

    private final OutputStream out;
    private final byte[] block = new byte[BLOCK_HEADER_BYTES + TraceFormat.MAX_BLOCK_BYTES];
    private int position = BLOCK_HEADER_BYTES;

    private final Map<String, Integer> textSlots = new HashMap<>();
    private long[][] previousValues = new long[0][];
    private long previousNanos;
    private long threadId = -1;

    /** Starts a file. Its header is written at once, so that a rank which dies early still leaves a trace. */
    public TraceWriter(OutputStream out, TraceHeader header) throws IOException {
        this.out = out;
        byte[] preamble = Arrays.copyOf(TraceFormat.MAGIC.getBytes(UTF_8), TraceFormat.PREAMBLE_BYTES);
        U32.set(preamble, TraceFormat.MAGIC.length(), TraceFormat.VERSION);
        out.write(preamble);

        put(TraceFormat.HEADER);
        put(header.job());
        put(header.jobId());
        put(header.rank());
        put(header.size());
        put(header.pid());
        put(header.host());
        put(header.clock());
        put(zigzag(header.startNanos()));
        put(header.startEpochNanos());
        previousNanos = header.startNanos();
        flush();
    }

    /**
     * Describes a type, and returns the number that {@link #event} knows it by.
     *
     * @throws IllegalArgumentException past 4,096 types, or 32 fields
     */
    public int define(RecordType type) throws IOException {
        int number = previousValues.length;
        int fieldCount = type.fields().size();
        if (number == TraceFormat.MAX_TYPES || fieldCount > MAX_FIELDS) {
            throw new IllegalArgumentException("a trace holds at most " + TraceFormat.MAX_TYPES + " types of event, of "
                    + MAX_FIELDS + " fields each, so it cannot hold " + type.name());
        }
        reserve((1 + fieldCount) * (MAX_STRING_BYTES + 2));
        put(TraceFormat.TYPE);
        put(type.name());
        put(fieldCount);
        for (RecordType.Field field : type.fields()) {
            put(field.name());
            put(field.kind().code);
        }
        previousValues = Arrays.copyOf(previousValues, number + 1);
        previousValues[number] = new long[fieldCount];
        return number;
    }

    /** Returns the value of a text field, which is good for the next event only. Texts are cut at 256 characters. */
    public long text(String text) throws IOException {
        Integer slot = textSlots.get(text);
        return slot != null ? slot : defineText(text);
    }

    private int defineText(String text) throws IOException {
        int slot = textSlots.size();
        textSlots.put(text, slot);
        reserve(2 * MAX_VARINT_BYTES + MAX_STRING_BYTES);
        put(TraceFormat.TEXT);
        put(slot);
        put(text);
        return slot;
    }

    /** Names the thread of the events that follow. It costs nothing when the thread stays the same. */
    public void thread(long id, String name) throws IOException {
        if (id != threadId) {
            threadId = id;
            long nameSlot = text(name);
            reserve(3 * MAX_VARINT_BYTES);
            put(TraceFormat.THREAD);
            put(id);
            put(nameSlot);
            recycleTexts();
        }
    }

    /** Adds an event. {@code values} may be longer than the type has fields. */
    public void event(int type, long nanos, long... values) throws IOException {
        reserve(MAX_EVENT_BYTES);
        long[] previous = previousValues[type];
        long changed = 0;
        for (int i = 0; i < previous.length; i++) {
            if (values[i] != previous[i]) changed |= 1L << i;
        }
        int at = put(position, TraceFormat.FIRST_EVENT + type);
        at = put(at, zigzag(nanos - previousNanos));
        at = put(at, changed);
        for (; changed != 0; changed &= changed - 1) {
            int i = Long.numberOfTrailingZeros(changed);
            at = put(at, zigzag(values[i] - previous[i]));
            previous[i] = values[i];
        }
        position = at;
        previousNanos = nanos;
        recycleTexts();
    }

    /** Starts the table afresh while one more event's texts still fit, so that no slot changes under an event. */
    private void recycleTexts() {
        if (textSlots.size() >= TraceFormat.TEXT_SLOTS - MAX_FIELDS) textSlots.clear();
    }

    /**
     * Marks the trace as whole.
     *
     * @param finalized whether the program reached {@code Finalize}
     */
    public void end(long nanos, boolean finalized) throws IOException {
        reserve(3 * MAX_VARINT_BYTES);
        put(TraceFormat.END);
        put(zigzag(nanos - previousNanos));
        put(finalized ? 1 : 0);
    }

    /** Hands the records so far to the stream, as one block in one write. */
    public void flush() throws IOException {
        int length = position - BLOCK_HEADER_BYTES;
        if (length == 0) return;
        position = BLOCK_HEADER_BYTES;
        U32.set(block, 0, length);
        U32.set(block, 4, ~length);
        U32.set(block, 8, TraceFormat.checksum(block, BLOCK_HEADER_BYTES, length));
        out.write(block, 0, BLOCK_HEADER_BYTES + length);
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }

    private void reserve(int bytes) throws IOException {
        if (position > block.length - bytes) flush();
    }

    private void put(String text) {
        byte[] bytes =
                text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS)).getBytes(UTF_8);
        put(bytes.length);
        System.arraycopy(bytes, 0, block, position, bytes.length);
        position += bytes.length;
    }

    private void put(long value) {
        position = put(position, value);
    }

    private int put(int at, long value) {
        for (; (value & ~0x7FL) != 0; value >>>= 7) {
            block[at++] = (byte) (value | 0x80);
        }
        block[at] = (byte) value;
        return at + 1;
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }
}
