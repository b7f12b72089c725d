package io.mpit.analysis.hang;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one rank published.
 *
 * @param nowNanos the rank's clock when it was read, or when it last showed life
 * @param othersMayCall whether a thread that is not among the blocked ones may yet send or receive
 * @param waitsOmitted whether it has more waits than it had room to publish
 * @param background steps of non-blocking collectives that no thread waits for
 * @param links by peer, as they stood when the waits were published
 * @param communicators by job-wide id
 */
public record RankState(
        int rank,
        Condition condition,
        long nowNanos,
        boolean othersMayCall,
        boolean waitsOmitted,
        List<BlockedThread> blocked,
        List<Wait> background,
        Queue posted,
        Queue unexpected,
        Map<Integer, Link> links,
        Map<Long, Membership> communicators) {

    /** How far the process has come. */
    public enum Condition {
        /** It has not come through {@code Init}. */
        STARTING,
        RUNNING,
        /** Alive but not running: stopped by a signal or a debugger, or frozen. */
        STOPPED,
        /** Inside {@code Finalize}, so it will start no more messages. */
        FINALIZING,
        FINALIZED,
        DEAD
    }

    /** A queue's length, and as many of its oldest entries as the rank had room to publish. */
    public record Queue(long length, List<Envelope> oldest) {
        static final Queue EMPTY = new Queue(0, List.of());
    }

    /** Frames of every kind to and from one peer. When both ends agree, nothing is on its way. */
    public record Link(long sent, long received) {
        static final Link UNUSED = new Link(0, 0);
    }

    /** A communicator that the rank belongs to; {@code size} counts both groups of an intercommunicator. */
    public record Membership(String name, int size, long collectivesBegun) {}

    /** How long ago a time on this rank's clock was. */
    public long ageNanos(long sinceNanos) {
        return Math.max(0, nowNanos - sinceNanos);
    }

    /** The communicator's name, or its id if it has none. */
    public String communicatorName(long id) {
        Membership membership = communicators.get(id);
        return membership == null || membership.name().isEmpty() ? Long.toUnsignedString(id) : membership.name();
    }

    Link link(int peer) {
        return links.getOrDefault(peer, Link.UNUSED);
    }

    List<Wait> allWaits() {
        List<Wait> all = new ArrayList<>(background);
        for (BlockedThread thread : blocked) all.addAll(thread.waits());
        return all;
    }
}
