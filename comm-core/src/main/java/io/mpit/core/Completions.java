package io.mpit.core;

import io.mpit.core.Choice.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Waits for requests, and tests them. The methods that take several look at the first {@code count} of an array, and
 * pass over nulls. None throws a request's failure: ask each finished one with {@link Request#requireSuccess}.
 */
public final class Completions {
    /** No request is done. */
    public static final int NOT_READY = -1;

    /** The array holds no request. */
    public static final int NO_REQUESTS = -2;

    /** The communicator in the events of a call that has none. */
    static final long NO_COMMUNICATOR = -1;

    private final Engine engine;
    private final Choices choices;

    Completions(Engine engine) {
        this.engine = engine;
        choices = engine.choices;
    }

    public void await(Request request) {
        Call call = enter(Operation.WAIT);
        try {
            call.await(request);
            request.report();
        } finally {
            call.leave();
        }
    }

    public boolean test(Request request) {
        Call call = enter(Operation.TEST);
        try {
            if (!request.isDone()) engine.waiting.poll();
            boolean done = choices.choose(Kind.TEST, 1, request.isDone() ? 1 : 0) != 0;
            if (done) finish(call, request);
            return done;
        } finally {
            call.leave();
        }
    }

    public void awaitAll(@Nullable Request[] requests, int count) {
        Call call = enter(Operation.WAIT_ALL);
        try {
            finishAll(call, requests, count);
        } finally {
            call.leave();
        }
    }

    public boolean testAll(@Nullable Request[] requests, int count) {
        Call call = enter(Operation.TEST_ALL);
        try {
            if (firstPending(requests, count) >= 0) engine.waiting.poll();
            boolean done = choices.choose(Kind.TEST_ALL, count, firstPending(requests, count) < 0 ? 1 : 0) != 0;
            if (done) finishAll(call, requests, count);
            return done;
        } finally {
            call.leave();
        }
    }

    /** Returns the index of a request that is done, or {@link #NO_REQUESTS}. */
    public int awaitAny(@Nullable Request[] requests, int count) {
        return any(Operation.WAIT_ANY, Kind.WAIT_ANY, requests, count);
    }

    /** Returns the index of a request that is done, {@link #NOT_READY} or {@link #NO_REQUESTS}. */
    public int testAny(@Nullable Request[] requests, int count) {
        return any(Operation.TEST_ANY, Kind.TEST_ANY, requests, count);
    }

    /** Puts the indices of the requests that are done in {@code done}. Returns how many, or {@link #NO_REQUESTS}. */
    public int awaitSome(@Nullable Request[] requests, int count, int[] done) {
        return some(Operation.WAIT_SOME, Kind.WAIT_SOME, requests, count, done);
    }

    /** As {@link #awaitSome}, but may return 0. */
    public int testSome(@Nullable Request[] requests, int count, int[] done) {
        return some(Operation.TEST_SOME, Kind.TEST_SOME, requests, count, done);
    }

    /**
     * Tries to take back a send or a receive, which must still be waited for; its status then tells whether that
     * succeeded. It does for a receive that has not matched, and for a send that is still waiting for its receive.
     */
    public void cancel(Request request) {
        Call call = enter(Operation.CANCEL);
        try {
            if (request instanceof Receive receive) {
                cancelReceive(receive);
            } else if (request instanceof Send send) {
                cancelSend(send);
            }
        } finally {
            call.leave();
        }
    }

    static int firstDone(@Nullable Request[] requests, int count) {
        for (int i = 0; i < count; i++) {
            Request request = requests[i];
            if (request != null && request.isDone()) return i;
        }
        return NOT_READY;
    }

    private void cancelReceive(Receive receive) {
        if (choices.isReplaying()) {
            if (choices.choose(Kind.CANCEL, 0, 0) == 0) return;
            if (!receive.isDone()) receive.channel().cancel(receive);
            if (!receive.cancelled) throw choices.departure("it cancels another receive than in the record");
        } else {
            if (!receive.isDone()) receive.channel().cancel(receive);
            if (receive.cancelled && receive.choice != 0) choices.settled(receive);
            choices.choose(Kind.CANCEL, 0, receive.cancelled ? 1 : 0);
        }
    }

    private void cancelSend(Send send) {
        engine.lock();
        try {
            engine.requireOpen();
            if (!send.isDone()) engine.sender.cancel(send);
        } finally {
            engine.unlock();
        }
    }

    private int any(Operation operation, Kind kind, @Nullable Request[] requests, int count) {
        Call call = enter(operation);
        try {
            if (!look(call, operation == Operation.WAIT_ANY, requests, count)) return NO_REQUESTS;
            int index = (int) choices.choose(kind, count, firstDone(requests, count));
            if (index != NOT_READY) finish(call, chosen(requests, index));
            return index;
        } finally {
            call.leave();
        }
    }

    private int some(Operation operation, Kind kind, @Nullable Request[] requests, int count, int[] done) {
        Call call = enter(operation);
        try {
            // A send that is done as it starts must not keep a program from ever hearing of its receives.
            if (engine.hasWork()) engine.progress();
            if (!look(call, operation == Operation.WAIT_SOME, requests, count)) return NO_REQUESTS;
            int found = 0;
            for (int i = 0; i < count; i++) {
                Request request = requests[i];
                if (request != null && request.isDone()) done[found++] = i;
            }
            found = (int) choices.choose(kind, count, found);
            for (int i = 0; i < found; i++) {
                done[i] = (int) choices.choose(Kind.INDEX, count, done[i]);
                finish(call, chosen(requests, done[i]));
            }
            return found;
        } finally {
            call.leave();
        }
    }

    /** Makes progress unless a request is done already. Returns false if there is no request. */
    private boolean look(Call call, boolean waits, @Nullable Request[] requests, int count) {
        int pending = firstPending(requests, count);
        if (firstDone(requests, count) >= 0) return true;
        if (pending < 0) return false;
        if (!waits) {
            engine.waiting.poll();
            return true;
        }
        call.waitsOn(requests, count, true);
        try {
            call.await(chosen(requests, pending));
        } finally {
            call.waitsOnOne();
        }
        return true;
    }

    private static void finishAll(Call call, @Nullable Request[] requests, int count) {
        call.waitsOn(requests, count, false);
        try {
            for (int i = 0; i < count; i++) {
                Request request = requests[i];
                if (request != null) finish(call, request);
            }
        } finally {
            call.waitsOnOne();
        }
    }

    /** In a replay the request that was chosen may not be done yet. */
    private static void finish(Call call, Request request) {
        call.await(request);
        request.report();
    }

    private Request chosen(@Nullable Request[] requests, int index) {
        Request request = requests[index];
        if (request == null) {
            throw choices.departure("request " + index + " completed in the record, but is not active");
        }
        return request;
    }

    private static int firstPending(@Nullable Request[] requests, int count) {
        for (int i = 0; i < count; i++) {
            Request request = requests[i];
            if (request != null && !request.isDone()) return i;
        }
        return NOT_READY;
    }

    private Call enter(Operation operation) {
        return engine.calls.enter(operation, NO_COMMUNICATOR);
    }
}
