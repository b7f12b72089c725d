package io.mpit.sampler.trace;

import java.util.List;

/** A type of event as a trace file describes it, so that a reader needs none of the providers that raised it. */
public record RecordType(String name, List<Field> fields) {
    /** Recording stops here. Regions and communicators are still recorded, since what follows refers to them. */
    public static final RecordType PAUSED = new RecordType("trace_paused", List.of());

    /** Recording goes on from here. */
    public static final RecordType RESUMED = new RecordType("trace_resumed", List.of());

    /** So many events are missing before this point. */
    public static final RecordType DROPPED =
            new RecordType("trace_events_dropped", List.of(new Field("count", Kind.INTEGER)));

    /** The program's line that made the call which this thread is about to leave. Only slow calls have one. */
    public static final RecordType CALL_SITE = new RecordType("trace_call_site", List.of(new Field("site", Kind.TEXT)));

    /** The name that a communicator has from here on. */
    public static final RecordType COMMUNICATOR_NAMED = new RecordType(
            "trace_communicator_named", List.of(new Field("communicator", Kind.INTEGER), new Field("name", Kind.TEXT)));

    public RecordType {
        fields = List.copyOf(fields);
    }

    /** One value of an event. */
    public record Field(String name, Kind kind) {}

    /** What a field's 64 bits mean. */
    public enum Kind {
        INTEGER(0),
        /** A slot in the file's table of texts. Items of enumerations are stored by name. */
        TEXT(1);

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }
}
