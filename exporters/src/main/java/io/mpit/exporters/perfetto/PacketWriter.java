package io.mpit.exporters.perfetto;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Writes the few messages of Perfetto's {@code trace.proto} that a timeline needs. A track's number is its uuid and
 * its process or thread id too. Annotations and arrows belong to the next event that is written.
 */
final class PacketWriter {
    private static final int TRACE_PACKET = 1;

    private static final int PACKET_TIMESTAMP = 8;
    private static final int PACKET_SEQUENCE_ID = 10;
    private static final int PACKET_TRACK_EVENT = 11;
    private static final int PACKET_TRACK_DESCRIPTOR = 60;

    private static final int TRACK_UUID = 1;
    private static final int TRACK_PROCESS = 3;
    private static final int TRACK_THREAD = 4;
    private static final int PROCESS_PID = 1;
    private static final int PROCESS_NAME = 6;
    private static final int THREAD_PID = 1;
    private static final int THREAD_TID = 2;
    private static final int THREAD_NAME = 5;

    private static final int EVENT_ANNOTATIONS = 4;
    private static final int EVENT_TYPE = 9;
    private static final int EVENT_TRACK_UUID = 11;
    private static final int EVENT_CATEGORIES = 22;
    private static final int EVENT_NAME = 23;
    private static final int EVENT_FLOW_IDS = 47;
    private static final int EVENT_TERMINATING_FLOW_IDS = 48;
    private static final int TYPE_SLICE_BEGIN = 1;
    private static final int TYPE_SLICE_END = 2;
    private static final int TYPE_INSTANT = 3;

    private static final int ANNOTATION_INT = 4;
    private static final int ANNOTATION_STRING = 6;
    private static final int ANNOTATION_NAME = 10;

    private final CodedOutputStream out;
    private final Fields packet = new Fields();
    private final Fields event = new Fields();
    private final Fields track = new Fields();
    private final Fields detail = new Fields();

    private interface Writing {
        void to(CodedOutputStream fields) throws IOException;
    }

    /** A nested message, held until its length is known. */
    private static final class Fields {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final CodedOutputStream coded = CodedOutputStream.newInstance(bytes);

        void add(Writing writing) {
            try {
                writing.to(coded);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void moveTo(CodedOutputStream parent, int field) {
            add(fields -> {
                fields.flush();
                parent.writeByteArray(field, bytes.toByteArray());
                bytes.reset();
            });
        }
    }

    PacketWriter(OutputStream out) {
        this.out = CodedOutputStream.newInstance(out, 64 * 1024);
    }

    void processTrack(int process, String name) {
        detail.add(fields -> {
            fields.writeInt32(PROCESS_PID, process);
            fields.writeString(PROCESS_NAME, name);
        });
        writeTrack(process, TRACK_PROCESS);
    }

    void threadTrack(int thread, int process, String name) {
        detail.add(fields -> {
            fields.writeInt32(THREAD_PID, process);
            fields.writeInt32(THREAD_TID, thread);
            fields.writeString(THREAD_NAME, name);
        });
        writeTrack(thread, TRACK_THREAD);
    }

    private void writeTrack(int uuid, int detailField) {
        track.add(fields -> fields.writeUInt64(TRACK_UUID, uuid));
        detail.moveTo(track.coded, detailField);
        writePacket(track, PACKET_TRACK_DESCRIPTOR);
    }

    PacketWriter annotate(String name, Object value) {
        detail.add(fields -> {
            fields.writeString(ANNOTATION_NAME, name);
            if (value instanceof Number integer) fields.writeInt64(ANNOTATION_INT, integer.longValue());
            else fields.writeString(ANNOTATION_STRING, value.toString());
        });
        detail.moveTo(event.coded, EVENT_ANNOTATIONS);
        return this;
    }

    PacketWriter startArrow(long id) {
        event.add(fields -> fields.writeFixed64(EVENT_FLOW_IDS, id));
        return this;
    }

    PacketWriter endArrow(long id) {
        event.add(fields -> fields.writeFixed64(EVENT_TERMINATING_FLOW_IDS, id));
        return this;
    }

    void begin(int trackUuid, long nanos, String category, String name) {
        event.add(fields -> {
            fields.writeString(EVENT_CATEGORIES, category);
            fields.writeString(EVENT_NAME, name);
        });
        writeEvent(trackUuid, nanos, TYPE_SLICE_BEGIN);
    }

    void end(int trackUuid, long nanos) {
        writeEvent(trackUuid, nanos, TYPE_SLICE_END);
    }

    void instant(int trackUuid, long nanos, String name) {
        event.add(fields -> fields.writeString(EVENT_NAME, name));
        writeEvent(trackUuid, nanos, TYPE_INSTANT);
    }

    private void writeEvent(int trackUuid, long nanos, int type) {
        event.add(fields -> {
            fields.writeEnum(EVENT_TYPE, type);
            fields.writeUInt64(EVENT_TRACK_UUID, trackUuid);
        });
        packet.add(fields -> fields.writeUInt64(PACKET_TIMESTAMP, nanos));
        writePacket(event, PACKET_TRACK_EVENT);
    }

    private void writePacket(Fields content, int field) {
        packet.add(fields -> fields.writeUInt32(PACKET_SEQUENCE_ID, 1));
        content.moveTo(packet.coded, field);
        packet.moveTo(out, TRACE_PACKET);
    }

    void flush() throws IOException {
        out.flush();
    }
}
