package io.mpit.provider;

/** The values of the cvar {@code instrument}. At every level, a variable that a tool has started is measured. */
public enum Instrument {
    /** Sums and histograms rest. */
    OFF,
    /** All but the costly variables are measured. */
    COUNTERS,
    /** Everything is measured. */
    FULL
}
