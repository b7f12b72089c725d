package io.mpit;

import java.util.List;

/** A topic, with the members that it had when it was listed. */
public record Category(
        int index,
        String name,
        String description,
        List<Cvar> cvars,
        List<Pvar> pvars,
        List<EventType> events,
        List<Category> categories) {}
