package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;

/** The errors of wrong calls, built away from the hot path so that it stays small enough to inline. */
final class Errors {
    private Errors() {}

    static CommException rank(String role, int rank, int size) {
        return new CommException(
                ErrorClass.RANK, role + " " + rank + " is not a rank of this communicator (0 to " + (size - 1) + ")");
    }

    static CommException tag(int tag) {
        return new CommException(ErrorClass.TAG, "tag " + tag + " is negative");
    }

    static CommException brokenHint(boolean anySource) {
        return anySource
                ? new CommException(ErrorClass.RANK, "ANY_SOURCE is used under " + Hint.NO_ANY_SOURCE.key())
                : new CommException(ErrorClass.TAG, "ANY_TAG is used under " + Hint.NO_ANY_TAG.key());
    }

    static CommException freed() {
        return new CommException(ErrorClass.COMM, "the communicator has been freed");
    }

    static CommException active() {
        return new CommException(ErrorClass.REQUEST, "the request is still active");
    }

    static CommException gone(int rank, String cause) {
        return new CommException(ErrorClass.PROC_ABORTED, "rank " + rank + " " + cause);
    }

    static CommException finalized() {
        return new CommException(ErrorClass.OTHER, "this rank has called Finalize");
    }
}
