package io.mpit.exporters.otf2;

import io.mpit.analysis.trace.Scope;
import io.mpit.analysis.trace.Trace;
import io.mpit.sampler.trace.TraceHeader;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes an archive's global definitions: what the numbers in its events stand for. */
final class Definitions {
    /** {@code OTF2_UNDEFINED_UINT32}, for any reference. */
    static final int UNDEFINED = -1;

    private static final long TICKS_PER_SECOND = 1_000_000_000;
    private static final byte PARADIGM_USER = 1;
    private static final byte PARADIGM_MPI = 4;
    private static final byte LOCATION_GROUP_PROCESS = 1;
    private static final byte LOCATION_CPU_THREAD = 1;
    private static final byte GROUP_COMM_LOCATIONS = 4;
    private static final byte GROUP_COMM_GROUP = 5;
    private static final int NO_FLAGS = 0;
    private static final int NO_LINE = 0;
    private static final int ROOT_NODE = 0;

    private final LibOtf2 otf2;
    private final MemorySegment writer;
    private final Map<String, Integer> strings = new HashMap<>();

    Definitions(LibOtf2 otf2, MemorySegment archive) {
        this.otf2 = otf2;
        this.writer = otf2.create("OTF2_Archive_GetGlobalDefWriter", archive);
    }

    void clock(Trace trace, long spanNanos) {
        long epochNanos = trace.headers().stream()
                .mapToLong(TraceHeader::startEpochNanos)
                .min()
                .orElseThrow();
        write("ClockProperties", TICKS_PER_SECOND, 0L, spanNanos, epochNanos);
    }

    void processes(Trace trace) {
        write("SystemTreeNode", ROOT_NODE, string(trace.job()), string("job"), UNDEFINED);
        Map<String, Integer> nodesByHost = new HashMap<>();
        Map<Integer, Integer> nodesByRank = new HashMap<>();
        for (TraceHeader header : trace.headers()) {
            int node = nodesByHost.computeIfAbsent(header.host(), host -> {
                int reference = nodesByHost.size() + 1;
                write("SystemTreeNode", reference, string(host), string("node"), ROOT_NODE);
                return reference;
            });
            nodesByRank.put(header.rank(), node);
        }
        for (int rank = 0; rank < trace.size(); rank++) {
            int node = nodesByRank.getOrDefault(rank, ROOT_NODE);
            write("LocationGroup", rank, string("MPI Rank " + rank), LOCATION_GROUP_PROCESS, node, UNDEFINED);
        }
    }

    void locations(Collection<Location> locations) {
        for (Location location : locations) {
            write(
                    "Location",
                    location.id(),
                    string(location.name()),
                    LOCATION_CPU_THREAD,
                    location.events(),
                    location.rank());
        }
    }

    void region(int reference, Scope scope) {
        boolean isCall = scope.kind() == Scope.Kind.CALL;
        int name = string(isCall ? Operations.functionName(scope.name()) : scope.name());
        byte role = isCall ? Operations.role(scope.name()) : Operations.ROLE_CODE;
        byte paradigm = isCall ? PARADIGM_MPI : PARADIGM_USER;
        int file = isCall ? string("MPI") : UNDEFINED;
        write("Region", reference, name, name, string(""), role, paradigm, NO_FLAGS, file, NO_LINE, NO_LINE);
    }

    /** A rank's first thread has the rank as its location's id, so one list serves as both. */
    void communicators(int worldSize, Iterable<Communicator> communicators) {
        group(0, GROUP_COMM_LOCATIONS, LongStream.range(0, worldSize).toArray());
        for (Communicator communicator : communicators) {
            int group = communicator.reference() + 1;
            group(group, GROUP_COMM_GROUP, communicator.members());
            write("Comm", communicator.reference(), string(communicator.name()), group, UNDEFINED, NO_FLAGS);
        }
    }

    private void group(int reference, byte type, long[] members) {
        write("Group", reference, string(""), type, PARADIGM_MPI, NO_FLAGS, members.length, otf2.longs(members));
    }

    private int string(String text) {
        return strings.computeIfAbsent(text, _ -> {
            write("String", strings.size(), otf2.text(text));
            return strings.size();
        });
    }

    private void write(String definition, Object... fields) {
        Object[] arguments = new Object[1 + fields.length];
        arguments[0] = writer;
        System.arraycopy(fields, 0, arguments, 1, fields.length);
        otf2.call("OTF2_GlobalDefWriter_Write" + definition, arguments);
    }
}
