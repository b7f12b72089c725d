package io.mpit.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;

/** JSON for the commands on running jobs. They stream it, because Jackson's mapper takes longer to start than they run. */
final class Json {
    static final String OPTION_DESCRIPTION = "Prints JSON.";

    /** Writes one value. */
    interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** Writes the members of one object. */
    interface Members<T> {
        void write(T item) throws IOException;
    }

    private Json() {}

    static void print(Content content) throws IOException {
        Output.write(null, out -> printLine(out, json -> content.writeTo(json.useDefaultPrettyPrinter())));
    }

    static void printLine(Writer out, Content content) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(out)) {
            content.writeTo(json);
        }
        out.write('\n');
    }

    /** An array with an object for each item. */
    static <T> void objects(JsonGenerator json, Collection<T> items, Members<T> members) throws IOException {
        json.writeStartArray();
        for (T item : items) {
            json.writeStartObject();
            members.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static <T> void objects(JsonGenerator json, String name, Collection<T> items, Members<T> members)
            throws IOException {
        json.writeFieldName(name);
        objects(json, items, members);
    }

    static void ranks(JsonGenerator json, String name, Collection<Integer> ranks) throws IOException {
        json.writeArrayFieldStart(name);
        for (int rank : ranks) json.writeNumber(rank);
        json.writeEndArray();
    }

    static void identify(JsonGenerator json, WatchedJob job) throws IOException {
        json.writeStringField("job", job.name());
        json.writeStringField("jobId", job.id());
        json.writeNumberField("size", job.size());
    }

    static void identify(JsonGenerator json, WatchedProcess process) throws IOException {
        json.writeNumberField("rank", process.rank());
        json.writeNumberField("pid", process.info().pid());
    }
}
