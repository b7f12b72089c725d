package io.mpit.exporters.otf2;

import java.util.List;
import java.util.Locale;

/** The core's operations in OTF2's terms. */
final class Operations {
    static final byte ROLE_CODE = 4;

    private static final byte ROLE_FUNCTION = 1;
    private static final byte ROLE_BARRIER = 15;
    private static final byte ROLE_ONE_TO_ALL = 23;
    private static final byte ROLE_ALL_TO_ONE = 24;
    private static final byte ROLE_ALL_TO_ALL = 25;
    private static final byte ROLE_OTHER_COLLECTIVE = 26;
    private static final byte ROLE_POINT_TO_POINT = 28;

    /** In the order of {@code OTF2_CollectiveOp}. */
    private static final List<String> COLLECTIVES = List.of(
            "barrier",
            "bcast",
            "gather",
            "gatherv",
            "scatter",
            "scatterv",
            "allgather",
            "allgatherv",
            "alltoall",
            "alltoallv",
            "alltoallw",
            "allreduce",
            "reduce",
            "reduce_scatter",
            "scan",
            "exscan",
            "reduce_scatter_block");

    private Operations() {}

    /** Returns the C function's name, which is what Vampir and Scalasca know a call by. */
    static String functionName(String operation) {
        String name = operation.replaceFirst("^(wait|test)_", "$1");
        int initial = Math.min(1, name.length());
        return "MPI_" + name.substring(0, initial).toUpperCase(Locale.ROOT) + name.substring(initial);
    }

    /** Returns the {@code OTF2_CollectiveOp}, or -1 where OTF2 has none. */
    static byte collective(String operation) {
        return (byte) COLLECTIVES.indexOf(operation);
    }

    static boolean sends(String collective, boolean isRoot) {
        return isRoot || role(collective) != ROLE_ONE_TO_ALL;
    }

    static boolean receives(String collective, boolean isRoot) {
        return role(collective) != (isRoot ? ROLE_ONE_TO_ALL : ROLE_ALL_TO_ONE);
    }

    /** Returns the {@code OTF2_RegionRole}. */
    static byte role(String operation) {
        boolean nonBlocking = operation.startsWith("i") && COLLECTIVES.contains(operation.substring(1));
        return switch (nonBlocking ? operation.substring(1) : operation) {
            case "barrier" -> ROLE_BARRIER;
            case "bcast", "scatter" -> ROLE_ONE_TO_ALL;
            case "reduce", "gather" -> ROLE_ALL_TO_ONE;
            case "scan", "exscan" -> ROLE_OTHER_COLLECTIVE;
            case String other when COLLECTIVES.contains(other) -> ROLE_ALL_TO_ALL;
            case String other when other.contains("send") || other.contains("recv") -> ROLE_POINT_TO_POINT;
            default -> ROLE_FUNCTION;
        };
    }
}
