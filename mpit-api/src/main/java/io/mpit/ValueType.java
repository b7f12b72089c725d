package io.mpit;

/** The datatypes of MPI_T. Java reads every integer type as a {@code long}; unsigned ones wrap at 64 bits. */
public enum ValueType {
    INT,
    INT32_T,
    INT64_T,
    UNSIGNED,
    UNSIGNED_LONG,
    UNSIGNED_LONG_LONG,
    UINT32_T,
    UINT64_T,
    COUNT,
    /** A string. */
    CHAR,
    DOUBLE;

    public boolean isUnsigned() {
        return compareTo(UNSIGNED) >= 0 && compareTo(UINT64_T) <= 0;
    }
}
