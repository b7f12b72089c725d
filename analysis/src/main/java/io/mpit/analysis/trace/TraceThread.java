package io.mpit.analysis.trace;

import java.util.ArrayList;
import java.util.List;

/** A thread of a traced rank. Past 256 threads in a rank, a new one takes the place of one that is idle. */
public final class TraceThread {
    private final int rank;
    private final int index;
    private final String name;

    final List<Scope> scopes = new ArrayList<>();
    long latestNanos;

    TraceThread(int rank, int index, String name) {
        this.rank = rank;
        this.index = index;
        this.name = name;
    }

    public int rank() {
        return rank;
    }

    /** Returns the thread's number within its rank; they count from 0 in order of appearance. */
    public int index() {
        return index;
    }

    public String name() {
        return name;
    }

    /** Returns the name of the innermost open region, or "". */
    public String region() {
        for (int i = scopes.size() - 1; i >= 0; i--) {
            if (scopes.get(i).kind() == Scope.Kind.REGION) return scopes.get(i).name();
        }
        return "";
    }
}
