package io.mpit.impl.session;

import io.mpit.CallbackSafety;
import io.mpit.ErrorCode;
import io.mpit.Event;
import io.mpit.EventCallback;
import io.mpit.EventSource;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.spi.EventSink;
import org.jspecify.annotations.Nullable;

/** An event, as a callback sees it. */
final class Instance implements Event {
    private final CallbackSafety requiredSafety;
    private @Nullable EventType type;
    private long time;
    private long thread;
    private long a;
    private long b;
    private long c;
    private long d;
    private long e;
    private long f;
    private long g;

    Instance(CallbackSafety requiredSafety) {
        this.requiredSafety = requiredSafety;
    }

    /** Shows an event to a callback, for the length of the call. */
    void show(
            EventCallback callback,
            EventType type,
            long time,
            long thread,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g) {
        this.type = type;
        this.time = time;
        this.thread = thread;
        this.a = a;
        this.b = b;
        this.c = c;
        this.d = d;
        this.e = e;
        this.f = f;
        this.g = g;
        try {
            callback.onEvent(this);
        } finally {
            this.type = null;
        }
    }

    @Override
    public EventType type() {
        if (type == null) {
            throw new MpitException(ErrorCode.INVALID_HANDLE, "an event is valid only inside its callback");
        }
        return type;
    }

    @Override
    public long timestamp() {
        type();
        return time;
    }

    @Override
    public EventSource source() {
        type();
        return EventSource.NANO_TIME;
    }

    @Override
    public long threadId() {
        type();
        return thread;
    }

    @Override
    public CallbackSafety requiredSafety() {
        type();
        return requiredSafety;
    }

    @Override
    public long get(int field) {
        if (field < 0 || field >= type().fields().size()) {
            throw new MpitException(ErrorCode.INVALID_INDEX, type().name() + " has no field " + field);
        }
        return EventSink.field(field, a, b, c, d, e, f, g);
    }
}
