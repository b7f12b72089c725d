package io.mpit.analysis.trace;

import io.mpit.sampler.trace.RecordType;
import io.mpit.sampler.trace.RecordType.Field;
import io.mpit.sampler.trace.RecordType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The events that analysis understands, each with the fields that it reads, in the order that it reads them. */
enum EventKind {
    REGION_ENTERED("region_entered", text("region")),
    REGION_LEFT("region_left", text("region")),
    CALL_ENTERED("comm_call_entered", text("operation")),
    CALL_LEFT("comm_call_left", text("operation")),
    WAIT_BEGUN("comm_wait_begun", text("cause"), integer("peer")),
    WAIT_ENDED("comm_wait_ended", text("cause")),
    SEND_POSTED("comm_send_posted", message()),
    SEND_COMPLETED("comm_send_completed", message("handshake")),
    RECEIVE_POSTED("comm_receive_posted", integer("request")),
    MESSAGE_ARRIVED("comm_message_arrived", message()),
    MESSAGE_QUEUED("comm_message_queued", message()),
    MESSAGE_MATCHED("comm_message_matched", message()),
    RECEIVE_COMPLETED("comm_receive_completed", message("request")),
    COLLECTIVE_BEGUN("comm_collective_begun", collective()),
    COLLECTIVE_ENDED("comm_collective_ended", collective()),
    COMMUNICATOR_MADE("comm_communicator_made", integer("communicator"), integer("size"), integer("rank")),
    COMMUNICATOR_FREED("comm_communicator_freed"),
    COMMUNICATOR_NAMED(RecordType.COMMUNICATOR_NAMED),
    CALL_SITE(RecordType.CALL_SITE),
    PAUSED(RecordType.PAUSED),
    RESUMED(RecordType.RESUMED),
    DROPPED(RecordType.DROPPED),
    /** Any other type in a file. */
    OTHER(""),
    /** Before a file's first event. */
    START(""),
    /** After a file's last event. */
    END("");

    @SuppressWarnings("ImmutableEnumChecker") // A RecordType copies its list.
    final RecordType type;

    EventKind(String name, Field... fields) {
        this(new RecordType(name, List.of(fields)));
    }

    EventKind(RecordType type) {
        this.type = type;
    }

    static EventKind named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.type.name().equals(name))
                .findFirst()
                .orElse(OTHER);
    }

    /** Returns whether the event shows that a message has reached its receiver. */
    boolean followsSend() {
        return this == MESSAGE_ARRIVED
                || this == MESSAGE_QUEUED
                || this == MESSAGE_MATCHED
                || this == RECEIVE_COMPLETED;
    }

    private static Field[] message(String... more) {
        List<String> names = new ArrayList<>(List.of("communicator", "peer", "sequence", "tag", "bytes"));
        names.addAll(List.of(more));
        return names.stream().map(EventKind::integer).toArray(Field[]::new);
    }

    private static Field[] collective() {
        return new Field[] {
            integer("communicator"), integer("instance"), text("operation"), integer("root"), integer("bytes")
        };
    }

    private static Field integer(String name) {
        return new Field(name, Kind.INTEGER);
    }

    private static Field text(String name) {
        return new Field(name, Kind.TEXT);
    }
}
