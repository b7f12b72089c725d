package io.mpit.core.collective;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import io.mpit.core.group.Group;
import java.util.Arrays;

/**
 * One rank's steps in one collective call. Sends and receives start in order and run side by side until the next {@link
 * #await}; copies and reductions happen when they are reached. Messages between two ranks match in order.
 *
 * <p>Data is named by the places of {@link Buffers}. A step looks them up once, however often the schedule runs.
 */
final class Schedule {
    private static final int FIRST_STEPS = 4;
    private static final long LEAST_PUBLISHED = 16 << 10;
    private static final long MOST_PUBLISHED = 16 << 20;

    final Buffers buffers = new Buffers();

    /** The call's arguments. An algorithm whose data is one vector may use them to cut it up. */
    final Blocks sendBlocks = new Blocks(buffers, false);

    final Blocks receiveBlocks = new Blocks(buffers, true);

    private Step[] steps = {};
    private int length;
    private boolean hasMessagesOpen;
    private Group team = Group.EMPTY;
    private int rank;

    private Reduction op = Reduction.SUM;
    private Datatype type = Datatype.BYTE;
    private boolean exactLengths;

    /** Later steps name their peers by rank in this group. This process's own is {@link Group#ABSENT} in a remote one. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference can cost a fence.
    void team(Group group, int ownRank) {
        if (team != group) team = group;
        rank = ownRank;
    }

    /** Sets what {@link #reduce} steps apply. */
    void reduceWith(Reduction reduction, Datatype itemType) {
        if (op != reduction) op = reduction;
        if (type != itemType) type = itemType;
        requireExactLengths();
    }

    /** A message that is shorter than its receive would give wrong data, so it is to be an error. */
    void requireExactLengths() {
        exactLengths = true;
    }

    boolean needsExactLengths() {
        return exactLengths;
    }

    Reduction op() {
        return op;
    }

    Datatype type() {
        return type;
    }

    int size() {
        return team.size();
    }

    int rank() {
        return rank;
    }

    /** The rank so many places after this one, around the ring of all; the distance may be negative. */
    int around(int distance) {
        return wrap(rank + distance);
    }

    /** Brings a number that is less than one turn off into the range of ranks. */
    int wrap(int number) {
        int size = size();
        if (number < 0) return number + size;
        return number >= size ? number - size : number;
    }

    long scratch(long bytes) {
        return buffers.scratch(bytes);
    }

    void send(int peer, long from, long bytes) {
        add(Step.SEND, from, Buffers.NOWHERE, bytes).peerWorldRank = team.worldRank(peer);
        hasMessagesOpen = true;
    }

    /** Sends the same data to every other rank, starting with the next. */
    void sendToOthers(long from, long bytes) {
        long source = publish(from, bytes, size() - 1);
        for (int i = 1; i < size(); i++) send(around(i), source, bytes);
    }

    void receive(int peer, long to, long bytes) {
        add(Step.RECEIVE, Buffers.NOWHERE, to, bytes).peerWorldRank = team.worldRank(peer);
        hasMessagesOpen = true;
    }

    /** Waits for all the sends and receives so far. */
    void await() {
        if (hasMessagesOpen) add(Step.AWAIT, 0);
        hasMessagesOpen = false;
    }

    void copy(long from, long to, long bytes) {
        if (from != to && bytes > 0) add(Step.COPY, from, to, bytes);
    }

    /** {@code to = left op right}, where the left operand comes from the lower ranks. */
    void reduce(long left, long right, long to, long bytes) {
        if (bytes == 0) return;
        Step step = add(Step.REDUCE, left, to, bytes);
        step.rightOperand = buffers.payload(right);
        step.rightOperandFrom = Buffers.position(right);
    }

    /**
     * Where to send data from that so many ranks are about to receive. From private memory, each message is copied twice
     * or by the kernel. So the data is first copied to scratch space, from which each rank copies it once for itself.
     */
    long publish(long from, long bytes, int readers) {
        long source = readers > 1 ? readable(from, bytes) : from;
        copy(from, source, bytes);
        return source;
    }

    /** The place itself, unless data there is slower for other ranks to receive than from new scratch space. */
    long readable(long place, long bytes) {
        return bytes < LEAST_PUBLISHED || bytes > MOST_PUBLISHED || buffers.isShared(place) ? place : scratch(bytes);
    }

    /** Makes the send blocks safe to read while the receive blocks are written, if the user's buffers overlap. */
    void protectInputs(int blockCount) {
        if (buffers.inputsMayOverlapOutputs()) snapshot(sendBlocks, blockCount);
    }

    /** Copies blocks to scratch space, where they become the send blocks. */
    void snapshot(Blocks blocks, int count) {
        long place = scratch(blocks.totalBytes(count));
        if (!blocks.isListed()) {
            copy(blocks.place(0), place, blocks.totalBytes(count));
            sendBlocks.equal(place, blocks.bytes(0));
            return;
        }
        sendBlocks.list(count);
        for (int i = 0; i < count; i++) {
            copy(blocks.place(i), place, blocks.bytes(i));
            sendBlocks.set(i, place, blocks.bytes(i));
            place += blocks.bytes(i);
        }
    }

    private Step add(int action, long bytes) {
        if (length == steps.length) {
            steps = Arrays.copyOf(steps, Math.max(FIRST_STEPS, 2 * length));
            for (int i = length; i < steps.length; i++) steps[i] = new Step();
        }
        Step step = steps[length++];
        step.action = action;
        step.bytes = bytes;
        return step;
    }

    private Step add(int action, long from, long to, long bytes) {
        Step step = add(action, bytes);
        step.source = buffers.payload(from);
        step.sourceFrom = Buffers.position(from);
        step.target = buffers.payload(to);
        step.targetFrom = Buffers.position(to);
        return step;
    }

    int length() {
        return length;
    }

    Step step(int index) {
        return steps[index];
    }

    void clear() {
        length = 0;
        hasMessagesOpen = false;
        exactLengths = false;
        buffers.clear();
    }
}
