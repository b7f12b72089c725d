package io.mpit.analysis.trace;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The collectives in progress, each with a note of its latest arrival, kept until all members have left. */
final class Meetings<T> {
    private final int worldSize;
    private final Map<Long, Membership> communicators = new BoundedMap<>();
    private final Map<Collective.Id, Meeting<T>> meetings = new BoundedMap<>();

    /** An intercommunicator gives each rank the size of its own group, so more ranks join it than that. */
    private static final class Membership {
        int groupSize;
        int joined;
    }

    private static final class Meeting<T> {
        int arrived;
        int departed;

        @Nullable
        T latest;
    }

    Meetings(int worldSize) {
        this.worldSize = worldSize;
    }

    /** Notes that one more rank has made a communicator. */
    void join(long communicator, int groupSize) {
        Membership membership = communicators.computeIfAbsent(communicator, _ -> new Membership());
        membership.groupSize = Math.max(membership.groupSize, groupSize);
        membership.joined++;
    }

    void arrive(Collective.Id id, T note) {
        Meeting<T> meeting = meetings.computeIfAbsent(id, _ -> new Meeting<>());
        meeting.arrived++;
        meeting.latest = note;
    }

    void depart(Collective.Id id) {
        Meeting<T> meeting = meetings.get(id);
        if (meeting != null && ++meeting.departed >= members(id.communicator())) meetings.remove(id);
    }

    @Nullable
    T latest(Collective.Id id) {
        Meeting<T> meeting = meetings.get(id);
        return meeting == null ? null : meeting.latest;
    }

    boolean awaitsMembers(Collective.Id id) {
        Meeting<T> meeting = meetings.get(id);
        return meeting != null && meeting.arrived < members(id.communicator());
    }

    boolean hasTwoGroups(long communicator) {
        Membership membership = communicators.get(communicator);
        return membership != null && membership.joined > membership.groupSize;
    }

    private int members(long communicator) {
        Membership membership = communicators.get(communicator);
        return membership == null ? worldSize : Math.max(membership.groupSize, membership.joined);
    }
}
