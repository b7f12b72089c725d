package mpi;

/**
 * What an MPI error does: {@link MPI#ERRORS_ARE_FATAL} and {@link MPI#ERRORS_ABORT} end the job, and {@link
 * MPI#ERRORS_RETURN} throws {@link MPIException}.
 */
public final class Errhandler {
    final boolean endsJob;

    Errhandler(boolean endsJob) {
        this.endsJob = endsJob;
    }
}
