package mpi;

import io.mpit.core.Completions;
import io.mpit.core.error.CommException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Waits for or tests an array of requests, without completing any. Each thread reuses the array in which the core sees
 * them, so that a polling loop makes no garbage.
 */
final class RequestArrays {
    private static final int[] NONE_DONE = {};
    private static final ThreadLocal<@Nullable RequestArrays> OF_THREAD = new ThreadLocal<>();

    private io.mpit.core.@Nullable Request[] operations = {};
    private int[] done = NONE_DONE;

    /** The length in use, which is not 0 when a user's operation or a tool calls in from inside a wait. */
    private int count;

    private RequestArrays() {}

    /** Returns whether all are done. */
    static boolean all(Request[] requests, boolean waits) throws MPIException {
        Completions completions = Library.completions();
        RequestArrays arrays = take();
        try {
            arrays.fill(requests);
            if (!waits) return completions.testAll(arrays.operations, arrays.count);
            completions.awaitAll(arrays.operations, arrays.count);
            return true;
        } catch (CommException e) {
            throw Errors.raise(e);
        } finally {
            arrays.clear();
        }
    }

    /** Returns the index of one that is done, {@link Completions#NOT_READY} or {@link Completions#NO_REQUESTS}. */
    static int any(Request[] requests, boolean waits) throws MPIException {
        Completions completions = Library.completions();
        RequestArrays arrays = take();
        try {
            arrays.fill(requests);
            return waits
                    ? completions.awaitAny(arrays.operations, arrays.count)
                    : completions.testAny(arrays.operations, arrays.count);
        } catch (CommException e) {
            throw Errors.raise(e);
        } finally {
            arrays.clear();
        }
    }

    /** Returns the indices of those that are done, or null if none is active. */
    static int @Nullable [] some(Request[] requests, boolean waits) throws MPIException {
        Completions completions = Library.completions();
        RequestArrays arrays = take();
        try {
            arrays.fill(requests);
            if (arrays.done.length < arrays.count) arrays.done = new int[arrays.count];
            int found = waits
                    ? completions.awaitSome(arrays.operations, arrays.count, arrays.done)
                    : completions.testSome(arrays.operations, arrays.count, arrays.done);
            if (found == Completions.NO_REQUESTS) return null;
            return found == 0 ? NONE_DONE : Arrays.copyOf(arrays.done, found);
        } catch (CommException e) {
            throw Errors.raise(e);
        } finally {
            arrays.clear();
        }
    }

    private static RequestArrays take() {
        RequestArrays arrays = OF_THREAD.get();
        if (arrays == null || arrays.count != 0) {
            arrays = new RequestArrays();
            OF_THREAD.set(arrays);
        }
        return arrays;
    }

    private void fill(Request[] requests) {
        if (operations.length < requests.length) operations = new io.mpit.core.Request[requests.length];
        count = requests.length;
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            if (request == null) throw Errors.isNull("requests[" + i + "], which may be MPI.REQUEST_NULL,");
            operations[i] = request.active;
        }
    }

    private void clear() {
        for (int i = 0; i < count; i++) operations[i] = null;
        count = 0;
    }
}
