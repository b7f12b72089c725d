package io.mpit.sampler.trace;

import io.mpit.EventRing;
import io.mpit.Scope;
import io.mpit.Verbosity;
import io.mpit.provider.Emitter;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;

/** The variables of {@link TraceTool}. */
public final class TraceSettings implements Provider {
    private static final Topic TRACE = Topic.of("trace", "Recording every event in a file.");

    static final Setting<String> DIRECTORY = TRACE.cvar("trace_dir", "Where the trace tool writes each rank's file.")
            .scope(Scope.READONLY)
            .text("mpit-trace");

    static final Setting<Long> BUFFER_EVENTS = TRACE.cvar(
                    "trace_buffer_events",
                    "How many events may wait for the thread that writes the trace; at most one for each KiB of the heap.")
            .scope(Scope.READONLY)
            .verbosity(Verbosity.TUNER_BASIC)
            .range(64, 1 << 22)
            .integer(1 << 17);

    static final Setting<EventRing.WhenFull> WHEN_FULL = TRACE.cvar(
                    "trace_when_full",
                    "What an event does when the trace's buffer is full: wait, which keeps the trace complete, or drop,"
                            + " which never holds the program up.")
            .scope(Scope.READONLY)
            .verbosity(Verbosity.TUNER_BASIC)
            .choice(EventRing.WhenFull.WAIT);

    static final Emitter CALL_SITE = TRACE.event(
                    RecordType.CALL_SITE.name(),
                    "While tracing, a wait of a millisecond or more has ended. The number stands for the program's line.")
            .verbosity(Verbosity.MPIDEV_DETAIL)
            .fields("site");

    /** For {@link java.util.ServiceLoader}. */
    public TraceSettings() {}
}
