package io.mpit.core.data;

/** The predefined operations, as the reduction kernels tell them apart. */
enum Operator {
    MAX,
    MIN,
    SUM,
    PROD,
    LAND,
    BAND,
    LOR,
    BOR,
    LXOR,
    BXOR,
    MINLOC,
    MAXLOC;

    boolean appliesTo(Predefined type) {
        boolean locates = this == MINLOC || this == MAXLOC;
        return switch (type) {
            case BYTE, BOOLEAN, CHAR, SHORT, INT, LONG -> !locates;
            case FLOAT, DOUBLE -> this == MAX || this == MIN || this == SUM || this == PROD;
            case FLOAT_COMPLEX, DOUBLE_COMPLEX -> this == SUM || this == PROD;
            case INT2, SHORT_INT, LONG_INT, FLOAT_INT, DOUBLE_INT -> locates;
            case PACKED -> false;
        };
    }
}
