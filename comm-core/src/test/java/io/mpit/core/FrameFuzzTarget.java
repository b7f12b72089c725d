package io.mpit.core;

import static io.mpit.core.data.Datatype.BYTE;

import io.mpit.core.error.CommException;
import io.mpit.job.Job;
import io.mpit.transport.Link;
import io.mpit.transport.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives frames to rank 0 as if from rank 1, while it has sends and receives under way. Whatever they say, nothing is
 * thrown, no byte beside a buffer changes, and every request ends once the peer has gone.
 *
 * <p>The input is frames with a byte of length before each. What rank 0 writes comes back to it, as from a mirror, at
 * each frame of length 0.
 */
public final class FrameFuzzTarget {
    static final int LONG_MESSAGE = 300;

    private static final int SLOT = 512;
    private static final int GUARD = 64;
    private static final int RECEIVES = 4;

    /** A peer may push up to the largest eager limit, and a few such messages would only test the size of the heap. */
    private static final int MOST_PUSHED = 1 << 16;

    private static final MemorySegment FRAME = Arena.global().allocate(SLOT);
    private static final MemorySegment BUFFERS = Arena.global().allocate(RECEIVES * SLOT);
    private static final MemorySegment ZEROS = Arena.global().allocate(SLOT);

    static {
        CoreSettings.TRANSPORTS.set(CoreSettings.Transports.SHM);
        CoreSettings.RING_SIZE.set(1L);
        CoreSettings.EAGER_LIMIT.set(64L);
    }

    private final Communicator world = Endpoint.open(
                    new SimulatedJob(Job.inMemory("fuzz", 1).getFirst(), 2))
            .world();
    private final List<Request> requests = new ArrayList<>();
    private final Engine engine;
    private final Link link;
    private final Peer peer;

    private FrameFuzzTarget() throws ReflectiveOperationException {
        Field field = Communicator.class.getDeclaredField("engine");
        field.setAccessible(true);
        engine = (Engine) field.get(world);
        link = engine.transport.connect(engine.transport.address());
        peer = engine.peers.byRank(1);
        peer.link = link;
        link.attach(peer);
    }

    public static void fuzzerTestOneInput(byte[] input) throws ReflectiveOperationException {
        BUFFERS.fill((byte) 0);
        FrameFuzzTarget target = new FrameFuzzTarget();
        try {
            target.run(MemorySegment.ofArray(input), input);
        } finally {
            Ranks.kill(target.world);
        }
    }

    private void run(MemorySegment frames, byte[] input) {
        for (int tag = 0; tag < RECEIVES - 1; tag++) startReceive(tag, tag);
        requests.add(world.startSend(ZEROS, LONG_MESSAGE, BYTE, 1, 1, SendMode.STANDARD));
        requests.add(world.startSend(new byte[8], 8, BYTE, 1, 9, SendMode.SYNCHRONOUS));
        for (int at = 0; at < input.length && !peer.hasEnded(); ) {
            int length = Math.min(Byte.toUnsignedInt(input[at++]), input.length - at);
            if (length == 0) engine.progress();
            else deliver(frames.asSlice(at, length));
            at += length;
        }
        startReceive(RECEIVES - 1, Communicator.ANY_TAG);
        locked(() -> engine.failures.cutOff(peer, "has gone"));
        for (Request request : requests) {
            if (!request.isDone()) throw new AssertionError("request " + requests.indexOf(request) + " would hang");
        }
        for (int slot = 0; slot < RECEIVES; slot++) {
            requireUntouched(slot * SLOT, GUARD);
            requireUntouched(slot * SLOT + GUARD + room(slot), SLOT - GUARD - room(slot));
        }
        requireUntouched(ZEROS);
    }

    private void startReceive(int slot, int tag) {
        try {
            MemorySegment buffer = BUFFERS.asSlice((long) slot * SLOT + GUARD, room(slot));
            requests.add(world.startReceive(buffer, room(slot), BYTE, 1, tag));
        } catch (CommException e) {
            if (!peer.hasEnded()) throw e;
        }
    }

    private static int room(int slot) {
        return slot % 2 == 0 ? 16 : LONG_MESSAGE;
    }

    private void deliver(MemorySegment frame) {
        long address = FRAME.fill((byte) -1).copyFrom(frame).address();
        int pushed = RawMemory.getInt(address + Wire.PUSHED);
        boolean large = pushed > MOST_PUSHED && pushed <= CoreSettings.MAX_EAGER_LIMIT;
        if (large && Wire.kind(RawMemory.getInt(address)) == Wire.ANNOUNCE) return;
        locked(() -> new Inbox(engine).onFrame(link, address, (int) frame.byteSize()));
    }

    private void locked(Runnable step) {
        engine.lock();
        try {
            step.run();
        } finally {
            engine.unlock();
        }
    }

    private static void requireUntouched(int at, int bytes) {
        requireUntouched(BUFFERS.asSlice(at, bytes));
    }

    private static void requireUntouched(MemorySegment memory) {
        if (memory.mismatch(MemorySegment.ofArray(new byte[(int) memory.byteSize()])) >= 0) {
            throw new AssertionError("a byte outside the receives has changed");
        }
    }
}
