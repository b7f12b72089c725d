package io.mpit.core.data;

/** The predefined datatypes, as the reduction kernels tell them apart. */
enum Predefined {
    BYTE,
    BOOLEAN,
    CHAR,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    PACKED,
    FLOAT_COMPLEX,
    DOUBLE_COMPLEX,
    INT2,
    SHORT_INT,
    LONG_INT,
    FLOAT_INT,
    DOUBLE_INT
}
