package io.mpit.core;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.ArrayDeque;
import java.util.List;

/** Sends in {@link SendMode#BUFFERED} mode, whose copies may take only as much room as the program has attached. */
public final class BufferedSends {
    /** The room that a message takes beside its data. */
    public static final int OVERHEAD_BYTES = 128;

    private static final int DETACHED = -1;

    // Programs have come to rely on small messages needing no room, as with libraries that send those eagerly.
    private static final int SMALL_BYTES = 4 << 10;
    private static final int EXTRA_ROOM_FOR_SMALL = 1 << 20;

    private final Engine engine;
    private final ArrayDeque<Send> unfinished = new ArrayDeque<>();
    private int room = DETACHED;
    private long used;

    BufferedSends(Engine engine) {
        this.engine = engine;
    }

    public synchronized void attach(int bytes) {
        if (room != DETACHED) throw new CommException(ErrorClass.BUFFER, "a buffer is attached already");
        room = bytes;
    }

    /** Waits until every buffered message has left. */
    public void detach() {
        List<Send> sends;
        synchronized (this) {
            sends = List.copyOf(unfinished);
            unfinished.clear();
            used = 0;
            room = DETACHED;
        }
        Call call = engine.calls.enter(Operation.BUFFER_DETACH, Completions.NO_COMMUNICATOR);
        try {
            for (Send send : sends) call.await(send);
            for (Send send : sends) send.requireSuccess();
        } finally {
            call.leave();
        }
    }

    /** Sends a copy of the request's data, and finishes the request. */
    void send(PointToPoint messages, Send request, int destination, int tag) {
        long bytes = request.payload.bytes();
        if (!reserve(bytes)) {
            engine.waiting.poll();
            if (!reserve(bytes)) throw noRoom(bytes);
        }
        Send copy = new Send();
        try {
            copy.payload.bind(new byte[(int) bytes], 0, bytes, Datatype.BYTE);
            Payload.copy(request.payload, 0, copy.payload, 0, bytes);
            messages.start(copy, destination, tag, SendMode.STANDARD);
        } finally {
            track(copy, bytes);
        }
        request.skip();
        if (copy.isDone()) request.failure = copy.failure;
        // As far as the program can tell, this is when the send completes.
        copy.report();
    }

    private synchronized boolean reserve(long bytes) {
        long limit = (long) room + (bytes <= SMALL_BYTES ? EXTRA_ROOM_FOR_SMALL : 0);
        if (used + bytes + OVERHEAD_BYTES > limit) unfinished.removeIf(this::reclaim);
        if (used + bytes + OVERHEAD_BYTES > limit) return false;
        used += bytes + OVERHEAD_BYTES;
        return true;
    }

    private synchronized void track(Send copy, long bytes) {
        if (copy.isDone()) used -= bytes + OVERHEAD_BYTES;
        else unfinished.add(copy);
    }

    private boolean reclaim(Send send) {
        if (!send.isDone()) return false;
        used -= send.bytes + OVERHEAD_BYTES;
        return true;
    }

    private synchronized CommException noRoom(long bytes) {
        String free = room == DETACHED
                ? "no buffer is attached"
                : "the attached buffer has " + Math.max(0, room - used) + " free";
        return new CommException(
                ErrorClass.BUFFER, "a buffered send needs " + (bytes + OVERHEAD_BYTES) + " bytes, but " + free);
    }
}
