package io.mpit.exporters.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.NameTransformer;
import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.report.Comparison;
import io.mpit.analysis.report.Report;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Values;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the JSON that {@code docs/report.schema.json} describes. */
public final class JsonReport {
    /** Rises when a member goes or changes its meaning; new members may appear at any time. */
    public static final int VERSION = 1;

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addMixIn(JobProfile.class, ShownElsewhere.class)
            .addMixIn(JobProfile.Rank.class, ShownElsewhere.class)
            .addModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Values.class, new ValuesSerializer())
                    .addSerializer(Double.class, new NumberSerializer())
                    .addSerializer(double.class, new NumberSerializer())
                    .addSerializer(Enum.class, new ConstantSerializer(false))
                    .addKeySerializer(Enum.class, new ConstantSerializer(true)))
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    /** The report itself carries these, whether they come from a profile or a trace. */
    @JsonIgnoreProperties({"traffic", "waits", "waitingPercent"})
    private interface ShownElsewhere {}

    /** Writes an enum's constant in lower case. Jackson's own feature for that follows the default locale. */
    private static final class ConstantSerializer extends JsonSerializer<Object> {
        private final boolean asKey;

        ConstantSerializer(boolean asKey) {
            this.asKey = asKey;
        }

        @Override
        public void serialize(Object constant, JsonGenerator json, SerializerProvider unused) throws IOException {
            String name = ((Enum<?>) constant).name().toLowerCase(Locale.ROOT);
            if (asKey) json.writeFieldName(name);
            else json.writeString(name);
        }
    }

    private JsonReport() {}

    /** Returns a writer of report and profile records in this form. */
    public static ObjectWriter writer() {
        return MAPPER.writer();
    }

    /** Writes a report, and its comparison with another run if there is one. */
    public static void write(Report report, @Nullable Comparison comparison, Writer out) throws IOException {
        try (JsonGenerator json = MAPPER.createGenerator(out).useDefaultPrettyPrinter()) {
            begin(json, report);
            if (comparison != null) json.writeObjectField("comparison", comparison);
            json.writeEndObject();
        }
        out.write('\n');
    }

    /** Writes a report, and after it each rank's whole profile, one at a time. */
    public static void export(Report report, ProfileFolder profiles, Writer out) throws IOException {
        try (JsonGenerator json = MAPPER.createGenerator(out)) {
            begin(json, report);
            json.writeArrayFieldStart("rankProfiles");
            profiles.forEach(json::writeObject);
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }

    private static void begin(JsonGenerator json, Report report) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", VERSION);
        SerializerProvider provider = MAPPER.getSerializerProviderInstance();
        provider.findValueSerializer(Report.class)
                .unwrappingSerializer(NameTransformer.NOP)
                .serialize(report, json, provider);
    }

    /** Counts are held as doubles, and should not read {@code 1.2E7}. */
    private static void writeNumber(double value, JsonGenerator json) throws IOException {
        if (value == (double) (long) value) {
            json.writeNumber((long) value);
        } else {
            json.writeNumber(value);
        }
    }

    private static final class NumberSerializer extends JsonSerializer<Double> {
        @Override
        public void serialize(Double value, JsonGenerator json, SerializerProvider provider) throws IOException {
            writeNumber(value, json);
        }
    }

    private static final class ValuesSerializer extends JsonSerializer<Values> {
        @Override
        public void serialize(Values values, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeStartArray();
            for (int i = 0; i < values.size(); i++) writeNumber(values.get(i), json);
            json.writeEndArray();
        }
    }
}
