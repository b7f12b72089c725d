package io.mpit;

/** Whom a variable is meant for, and in how much detail, in ascending order. */
public enum Verbosity {
    USER_BASIC,
    USER_DETAIL,
    USER_ALL,
    TUNER_BASIC,
    TUNER_DETAIL,
    TUNER_ALL,
    MPIDEV_BASIC,
    MPIDEV_DETAIL,
    MPIDEV_ALL
}
