package io.mpit;

/** Who may change a cvar, and which processes must agree on it. The library propagates nothing. */
public enum Scope {
    CONSTANT,
    READONLY,
    LOCAL,
    GROUP,
    GROUP_EQ,
    ALL,
    ALL_EQ;

    public boolean isWritable() {
        return this != CONSTANT && this != READONLY;
    }
}
