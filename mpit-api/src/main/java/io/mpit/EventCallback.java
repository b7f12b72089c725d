package io.mpit;

/** Hears of events. What a registration's callback throws is logged and does not reach the program. */
@FunctionalInterface
public interface EventCallback {
    void onEvent(Event event);
}
