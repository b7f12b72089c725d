package io.mpit;

import java.nio.ByteBuffer;

/** One event. It is valid only inside the callback that was given it. */
public interface Event {
    EventType type();

    /** When it happened, by {@link System#nanoTime} in the process that raised it. */
    long timestamp();

    EventSource source();

    /** The Java id of the thread that raised it. */
    long threadId();

    /** What the context of this callback requires of it. */
    CallbackSafety requiredSafety();

    long get(int field);

    default long get(String field) {
        return get(type().field(field));
    }

    /** Copies the fields to the start of an array, as many as fit, and returns how many the event has. */
    default int copyTo(long[] fields) {
        int count = type().fields().size();
        for (int i = 0; i < Math.min(count, fields.length); i++) {
            fields[i] = get(i);
        }
        return count;
    }

    /** Appends all fields to a buffer. */
    default void copyTo(ByteBuffer buffer) {
        int count = type().fields().size();
        if (buffer.remaining() < count * Long.BYTES) {
            throw new MpitException(ErrorCode.INVALID, "the buffer is too small for " + type().name());
        }
        for (int i = 0; i < count; i++) {
            buffer.putLong(get(i));
        }
    }
}
