package mpi;

/** An MPI object that the program releases when it is done with it. */
public interface Freeable {
    /** Releases the object, which then answers {@code isNull()} with true. */
    void free() throws MPIException;
}
