package io.mpit.core.collective;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import io.mpit.core.group.Group;
import java.util.Arrays;

/**
 * One rank's steps in one collective call. Sends and receives start in order and run side by side until the next {@link
 * #await}; copies and reductions happen when they are reached. Messages between two ranks match in order.
 *
 * <p>Steps are plain numbers in a reused array, so writing a schedule takes a few stores a step and makes no garbage.
 * Data is named by the places of {@link Buffers}.
 */
final class Schedule {
    static final int SEND = 0;
    static final int RECEIVE = 1;
    static final int AWAIT = 2;
    static final int COPY = 3;
    static final int REDUCE = 4;

    private static final int ACTION = 0;
    private static final int BYTES = 1;
    private static final int SOURCE = 2;
    private static final int OTHER = 3;
    private static final int TARGET = 4;
    private static final int WORDS = 5;

    private static final long LEAST_PUBLISHED = 16 << 10;
    private static final long MOST_PUBLISHED = 16 << 20;

    final Buffers buffers = new Buffers();

    /** The call's arguments. An algorithm whose data is one vector may use them to cut it up. */
    final Blocks sendBlocks = new Blocks(buffers, false);

    final Blocks receiveBlocks = new Blocks(buffers, true);

    private long[] words = new long[8 * WORDS];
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
        add(SEND, bytes, from, team.worldRank(peer), 0);
        hasMessagesOpen = true;
    }

    /** Sends the same data to every other rank, starting with the next. */
    void sendToOthers(long from, long bytes) {
        long source = publish(from, bytes, size() - 1);
        for (int i = 1; i < size(); i++) send(around(i), source, bytes);
    }

    void receive(int peer, long to, long bytes) {
        add(RECEIVE, bytes, 0, team.worldRank(peer), to);
        hasMessagesOpen = true;
    }

    /** Waits for all the sends and receives so far. */
    void await() {
        if (hasMessagesOpen) add(AWAIT, 0, 0, 0, 0);
        hasMessagesOpen = false;
    }

    void copy(long from, long to, long bytes) {
        if (from != to && bytes > 0) add(COPY, bytes, from, 0, to);
    }

    /** {@code to = left op right}, where the left operand comes from the lower ranks. */
    void reduce(long left, long right, long to, long bytes) {
        if (bytes > 0) add(REDUCE, bytes, left, right, to);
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

    private void add(int action, long bytes, long source, long other, long target) {
        int at = length * WORDS;
        if (at == words.length) words = Arrays.copyOf(words, 2 * at);
        words[at + ACTION] = action;
        words[at + BYTES] = bytes;
        words[at + SOURCE] = source;
        words[at + OTHER] = other;
        words[at + TARGET] = target;
        length++;
    }

    int length() {
        return length;
    }

    int action(int step) {
        return (int) words[step * WORDS + ACTION];
    }

    long bytes(int step) {
        return words[step * WORDS + BYTES];
    }

    /** What is sent or copied, or the left operand. */
    long source(int step) {
        return words[step * WORDS + SOURCE];
    }

    long rightOperand(int step) {
        return words[step * WORDS + OTHER];
    }

    int peerWorldRank(int step) {
        return (int) words[step * WORDS + OTHER];
    }

    long target(int step) {
        return words[step * WORDS + TARGET];
    }

    void clear() {
        length = 0;
        hasMessagesOpen = false;
        exactLengths = false;
        buffers.clear();
    }
}
