package mpi;

/** The two ends of a shift along one dimension of a grid. Past the edge, a rank is {@link MPI#PROC_NULL}. */
public final class ShiftParms {
    private final int source;
    private final int dest;

    ShiftParms(int source, int dest) {
        this.source = source;
        this.dest = dest;
    }

    public int getRankSource() {
        return source;
    }

    public int getRankDest() {
        return dest;
    }
}
