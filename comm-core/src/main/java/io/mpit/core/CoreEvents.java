package io.mpit.core;

import io.mpit.Field;
import io.mpit.Unit;
import io.mpit.provider.Emitter;
import io.mpit.provider.EventBuilder;
import io.mpit.provider.Provider;
import io.mpit.provider.Topic;

/**
 * The core's events. Peers and roots are world ranks, and a message's id is its communicator, sender, receiver and
 * sequence. It is public only so that it can be found as a service.
 */
public final class CoreEvents implements Provider {
    private static final Field COMMUNICATOR = Field.of("communicator");
    private static final Field PEER = Field.of("peer");
    private static final Field TAG = Field.of("tag");
    private static final Field BYTES = Field.of("bytes", Unit.BYTES);
    private static final Field SEQUENCE = Field.of("sequence");
    private static final Field REQUEST = Field.of("request");
    private static final Field OPERATION = Field.of("operation", CoreVariables.OPERATIONS);
    private static final Field CAUSE = Field.of("cause", CoreVariables.STATES);

    static final Emitter CALL_ENTERED = CoreVariables.WAITING
            .event("comm_call_entered", "A thread has entered a call. The communicator is -1 if the call has none.")
            .fields(OPERATION, COMMUNICATOR);
    static final Emitter CALL_LEFT = CoreVariables.WAITING
            .event("comm_call_left", "A thread has left a call.")
            .fields(OPERATION, COMMUNICATOR);
    static final Emitter WAIT_BEGUN = CoreVariables.WAITING
            .event("comm_wait_begun", "A thread has waited for about 2 microseconds, for a peer or with -1 for any.")
            .fields(CAUSE, PEER);
    static final Emitter WAIT_ENDED = CoreVariables.WAITING
            .event("comm_wait_ended", "A thread that was waiting has something to do.")
            .fields(CAUSE, PEER);

    static final Emitter SEND_POSTED =
            traffic("comm_send_posted", "A send has started.").fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE);
    static final Emitter SEND_COMPLETED = traffic(
                    "comm_send_completed",
                    "The program has learnt that a send is complete. With a handshake, it had waited for its receive,"
                            + " or was cancelled.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE, Field.of("handshake"));
    static final Emitter RECEIVE_POSTED = traffic(
                    "comm_receive_posted",
                    "A receive has started, with room for so many bytes; a wildcard is -1. The request numbers it.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, REQUEST);
    static final Emitter MESSAGE_ARRIVED = traffic("comm_message_arrived", "A message's envelope has been read.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE);
    static final Emitter MESSAGE_QUEUED = matching("comm_message_queued", "A message has found no receive.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE);
    static final Emitter MESSAGE_MATCHED = matching("comm_message_matched", "A message has met its receive.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE, REQUEST);
    static final Emitter RECEIVE_COMPLETED = traffic(
                    "comm_receive_completed", "The program has learnt that a receive has its message.")
            .fields(COMMUNICATOR, PEER, TAG, BYTES, SEQUENCE, REQUEST);

    static final Emitter COLLECTIVE_BEGUN = collective(
            "comm_collective_begun",
            "This rank has begun a collective. Its instance is the same on all ranks, and its root negative if it has none.");
    static final Emitter COLLECTIVE_ENDED =
            collective("comm_collective_ended", "The program has learnt that its part in a collective is complete.");
    static final Emitter COMMUNICATOR_MADE = communicator("comm_communicator_made", "A communicator has been made.");
    static final Emitter COMMUNICATOR_FREED = communicator("comm_communicator_freed", "A communicator has been freed.");

    private static EventBuilder traffic(String name, String description) {
        return bound(CoreVariables.TRAFFIC, name, description);
    }

    private static EventBuilder matching(String name, String description) {
        return bound(CoreVariables.MATCHING, name, description);
    }

    private static Emitter collective(String name, String description) {
        return bound(CoreVariables.RANK, name, description)
                .fields(COMMUNICATOR, OPERATION, Field.of("instance"), Field.of("root"), BYTES);
    }

    private static Emitter communicator(String name, String description) {
        return bound(CoreVariables.RANK, name, description).fields(COMMUNICATOR, Field.of("size"), Field.of("rank"));
    }

    private static EventBuilder bound(Topic topic, String name, String description) {
        return topic.event(name, description).per(CoreVariables.COMMUNICATOR);
    }
}
