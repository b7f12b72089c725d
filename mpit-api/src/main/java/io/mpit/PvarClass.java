package io.mpit;

/** What a pvar measures, which decides how its handles start, stop and reset. */
public enum PvarClass {
    STATE,
    LEVEL,
    SIZE,
    PERCENTAGE,
    HIGHWATERMARK,
    LOWWATERMARK,
    COUNTER,
    AGGREGATE,
    TIMER,
    GENERIC;

    public boolean isSum() {
        return this == COUNTER || this == AGGREGATE || this == TIMER;
    }

    public boolean isWatermark() {
        return this == HIGHWATERMARK || this == LOWWATERMARK;
    }
}
