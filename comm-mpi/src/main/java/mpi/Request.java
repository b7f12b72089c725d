package mpi;

import io.mpit.core.Completions;
import io.mpit.core.Persistent;
import io.mpit.core.error.CommException;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has been started. Its buffers are the library's until a wait or a test completes it, which turns
 * the request null. A null request completes at once, with an empty status.
 *
 * <p>When a call for all or some requests meets a failure, it still completes the others, and then raises {@link
 * MPI#ERR_IN_STATUS}.
 */
public class Request implements Freeable {
    final CommHandle comm;

    /** The operation, until it is completed. */
    io.mpit.core.@Nullable Request active;

    /** What a {@link Prequest} starts, until it is freed. */
    @Nullable
    Persistent persistent;

    Request(CommHandle comm, io.mpit.core.@Nullable Request active) {
        this.comm = comm;
        this.active = active;
    }

    public final void waitFor() throws MPIException {
        await();
        complete();
    }

    public final Status waitStatus() throws MPIException {
        await();
        return completeWithStatus();
    }

    /** Completes the request if it is done, and says whether it was. */
    public final boolean test() throws MPIException {
        if (!poll()) return false;
        complete();
        return true;
    }

    /** As {@link #test}; null if the request is not done. */
    public final @Nullable Status testStatus() throws MPIException {
        return poll() ? completeWithStatus() : null;
    }

    /** As {@link #testStatus}, but leaves the request to be completed. */
    public final @Nullable Status getStatus() throws MPIException {
        if (!poll()) return null;
        CommException failure = active == null ? null : active.failure();
        return failure == null ? status() : status().withError(Errors.classOf(failure));
    }

    /** Tries to take back a send or a receive. It must still be completed; {@link Status#isCancelled} then tells. */
    public final void cancel() throws MPIException {
        Completions completions = Library.completions();
        if (isNull()) throw Errors.raise(MPI.ERR_REQUEST, "the request is null");
        try {
            if (active != null) completions.cancel(active);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    /** An operation that is under way still finishes. */
    @Override
    public void free() throws MPIException {
        if (isNull()) return;
        Library.check();
        if (persistent != null) persistent.free();
        persistent = null;
        active = null;
    }

    public final boolean isNull() {
        return active == null && persistent == null;
    }

    public static void waitAll(Request[] requests) throws MPIException {
        RequestArrays.all(requests, true);
        completeEach(requests, null, null);
    }

    public static Status[] waitAllStatus(Request[] requests) throws MPIException {
        RequestArrays.all(requests, true);
        return completeWithStatuses(requests, null);
    }

    /** Completes all the requests if all are done, and otherwise none. */
    public static boolean testAll(Request[] requests) throws MPIException {
        if (!RequestArrays.all(requests, false)) return false;
        completeEach(requests, null, null);
        return true;
    }

    /** As {@link #testAll}; null unless all are done. */
    public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
        return RequestArrays.all(requests, false) ? completeWithStatuses(requests, null) : null;
    }

    /** Completes one request and returns its index, or {@link MPI#UNDEFINED} if none is active. */
    public static int waitAny(Request[] requests) throws MPIException {
        return completeOne(requests, RequestArrays.any(requests, true));
    }

    public static Status waitAnyStatus(Request[] requests) throws MPIException {
        return completeOneWithStatus(requests, RequestArrays.any(requests, true));
    }

    /** As {@link #waitAny}; also {@link MPI#UNDEFINED} if none is done. */
    public static int testAny(Request[] requests) throws MPIException {
        return completeOne(requests, RequestArrays.any(requests, false));
    }

    /** As {@link #waitAnyStatus}; null if some are active and none is done. */
    public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
        int index = RequestArrays.any(requests, false);
        return index == Completions.NOT_READY ? null : completeOneWithStatus(requests, index);
    }

    /** Waits for one request, completes all that are done and returns their indices, or null if none is active. */
    public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
        return completeSome(requests, RequestArrays.some(requests, true));
    }

    public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
        int[] done = RequestArrays.some(requests, true);
        return done == null ? null : completeWithStatuses(requests, done);
    }

    /** As {@link #waitSome}, but the result may be empty. */
    public static int @Nullable [] testSome(Request[] requests) throws MPIException {
        return completeSome(requests, RequestArrays.some(requests, false));
    }

    public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
        int[] done = RequestArrays.some(requests, false);
        return done == null ? null : completeWithStatuses(requests, done);
    }

    private void await() throws MPIException {
        Completions completions = Library.completions();
        try {
            if (active != null) completions.await(active);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    private boolean poll() throws MPIException {
        Completions completions = Library.completions();
        try {
            return active == null || completions.test(active);
        } catch (CommException e) {
            throw comm.raise(e);
        }
    }

    private Status status() {
        return active == null ? Status.empty() : active.status(Status.FACTORY);
    }

    /** Lets go of the finished operation, and returns its failure. */
    private @Nullable CommException retire() {
        io.mpit.core.Request done = active;
        if (done == null) return null;
        active = null;
        return done.failure();
    }

    private void complete() throws MPIException {
        CommException failure = retire();
        if (failure != null) throw comm.raise(failure);
    }

    private Status completeWithStatus() throws MPIException {
        Status status = status();
        complete();
        return status;
    }

    private static int completeOne(Request[] requests, int index) throws MPIException {
        if (index < 0) return MPI.UNDEFINED;
        requests[index].complete();
        return index;
    }

    private static Status completeOneWithStatus(Request[] requests, int index) throws MPIException {
        if (index < 0) return Status.empty().withIndex(MPI.UNDEFINED);
        return requests[index].completeWithStatus().withIndex(index);
    }

    private static int @Nullable [] completeSome(Request[] requests, int @Nullable [] done) throws MPIException {
        if (done != null) completeEach(requests, done, null);
        return done;
    }

    private static Status[] completeWithStatuses(Request[] requests, int @Nullable [] chosen) throws MPIException {
        Status[] statuses = new Status[chosen == null ? requests.length : chosen.length];
        completeEach(requests, chosen, statuses);
        return statuses;
    }

    /** Completes the chosen requests, or all if null. */
    private static void completeEach(Request[] requests, int @Nullable [] chosen, Status @Nullable [] statuses)
            throws MPIException {
        CommException firstFailure = null;
        int failedIndex = 0;
        int count = chosen == null ? requests.length : chosen.length;
        for (int i = 0; i < count; i++) {
            int index = chosen == null ? i : chosen[i];
            Request request = requests[index];
            if (statuses != null) statuses[i] = request.status().withIndex(chosen == null ? 0 : index);
            CommException failure = request.retire();
            if (failure != null && firstFailure == null) {
                firstFailure = failure;
                failedIndex = index;
            }
        }
        if (firstFailure != null) {
            throw Errors.raiseInStatus(requests[failedIndex].comm.errhandler, failedIndex, firstFailure);
        }
    }
}
