package io.mpit.core.collective;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.Likeness;
import io.mpit.core.data.Reduction;
import org.jspecify.annotations.Nullable;

/** The arguments that a plan was made for, as far as they decide it. They do not keep the program's buffers alive. */
final class Arguments {
    private final Likeness sendMemory = new Likeness();
    private final Likeness receiveMemory = new Likeness();
    private int aliasing;
    private int root;
    private int sendCount;
    private int receiveCount;
    private @Nullable Datatype sendType;
    private @Nullable Datatype receiveType;
    private @Nullable Reduction op;

    /** Returns whether they are like the last ones, and remembers them if not. */
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    boolean repeat(
            @Nullable Object send,
            int sendItems,
            Datatype sent,
            @Nullable Object receive,
            int receiveItems,
            Datatype received,
            @Nullable Reduction reduction,
            int rootRank) {
        boolean sendsInPlace = send == Collectives.IN_PLACE;
        boolean receivesInPlace = receive == Collectives.IN_PLACE;
        int aliases = (sendsInPlace ? 1 : 0) | (receivesInPlace ? 2 : 0) | (send == receive ? 4 : 0);
        if (aliasing == aliases
                && root == rootRank
                && sendCount == sendItems
                && receiveCount == receiveItems
                && sendType == sent
                && receiveType == received
                && op == reduction
                && (sendsInPlace || sendMemory.matches(send))
                && (receivesInPlace || receiveMemory.matches(receive))) {
            return true;
        }
        aliasing = aliases;
        root = rootRank;
        sendCount = sendItems;
        receiveCount = receiveItems;
        // Comparing is cheaper than the collector's barrier on a store.
        if (sendType != sent) sendType = sent;
        if (receiveType != received) receiveType = received;
        if (op != reduction) op = reduction;
        sendMemory.take(send);
        receiveMemory.take(receive);
        return false;
    }
}
