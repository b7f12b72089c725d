package io.mpit.analysis.trace;

import java.util.Map;

/**
 * Hears a job's events from {@link Trace#read}. Times are nanoseconds since the first rank began recording, on one
 * clock for all machines, and never go back within a thread. Every scope that is entered is left, innermost first, even
 * where recording paused or the trace was cut short. There, though, only one side of a message or collective may be
 * heard.
 */
public interface TraceListener {
    /** The rank starts or resumes recording. */
    default void recordingBegan(int rank, long nanos) {}

    /** The rank pauses, or its trace ends. */
    default void recordingEnded(int rank, long nanos) {}

    /** Events of the rank were lost just before this point. */
    default void eventsDropped(int rank, long nanos, long count) {}

    default void entered(TraceThread thread, long nanos, Scope scope) {}

    default void left(TraceThread thread, long nanos, Scope scope) {}

    /** Gives the program's line that made the slow call which the thread is about to leave. */
    default void callSite(TraceThread thread, String site) {}

    default void sendPosted(TraceThread thread, long nanos, Message message) {}

    /** {@code handshake} says that the send could not complete until a receive had matched it. */
    default void sendCompleted(TraceThread thread, long nanos, Message message, boolean handshake) {}

    default void receivePosted(TraceThread thread, long nanos, long request) {}

    /** The message arrived before any receive for it. */
    default void messageQueued(TraceThread thread, long nanos, Message message) {}

    default void messageMatched(TraceThread thread, long nanos, Message message) {}

    default void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {}

    default void collectiveBegan(TraceThread thread, long nanos, Collective collective) {}

    default void collectiveEnded(TraceThread thread, long nanos, Collective collective) {}

    /** The thread's rank is member {@code member} of {@code size} in a new communicator. Heard while paused too. */
    default void communicatorMade(TraceThread thread, long communicator, int size, int member) {}

    /** Heard while paused too. */
    default void communicatorNamed(long communicator, String name) {}

    /** An event of another provider. Each value is a {@code Long} or a {@code String}. */
    default void otherEvent(TraceThread thread, long nanos, String type, Map<String, Object> fields) {}
}
