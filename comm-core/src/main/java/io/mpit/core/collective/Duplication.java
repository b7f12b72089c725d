package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.Request;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A duplicate of a communicator that is being made without blocking. */
public final class Duplication {
    private final Request request;
    private final Supplier<Communicator> maker;
    private @Nullable Communicator made;

    Duplication(Request request, Supplier<Communicator> maker) {
        this.request = request;
        this.maker = maker;
    }

    public Request request() {
        return request;
    }

    /** The duplicate, the same on every call. The request must have finished. */
    public synchronized Communicator communicator() {
        if (made == null) {
            if (!request.isDone()) {
                throw new CommException(ErrorClass.COMM, "the duplicate is not ready until its request is");
            }
            request.requireSuccess();
            made = maker.get();
        }
        return made;
    }
}
