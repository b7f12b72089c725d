package io.mpit;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A subscription to one type of event, by callback. */
public interface EventRegistration extends AutoCloseable {
    /** Hears how many events were lost since it was set or last called. */
    @FunctionalInterface
    interface DroppedHandler {
        void onDropped(long count, EventSource source);
    }

    EventType type();

    /**
     * Sets, replaces or with null removes the callback of one level. An event goes to the lowest level that is safe
     * enough, and is dropped if there is none.
     */
    void onEvent(CallbackSafety safety, @Nullable EventCallback callback);

    /** Sets the handler that hears of losses before the next event is delivered. With null, they are not recorded. */
    void onDropped(@Nullable DroppedHandler handler);

    /** The hints in force. The only one is {@code buffer_events}: how many events another process holds for us. */
    Map<String, String> hints();

    /** Changes the named hints, and ignores unknown ones. */
    void setHints(Map<String, String> hints);

    /** Ends the subscription, and runs {@code whenFreed} once no callback is running. A callback may call this. */
    void close(Runnable whenFreed);

    @Override
    void close();
}
