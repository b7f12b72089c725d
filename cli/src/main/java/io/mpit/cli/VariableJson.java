package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.Buckets;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.Pvar;
import io.mpit.Value;
import io.mpit.Variable;
import java.io.IOException;
import java.util.Locale;

/** Variables and their values in JSON. */
final class VariableJson {
    private VariableJson() {}

    static void declaration(JsonGenerator json, Variable variable) throws IOException {
        json.writeStringField("name", VariableNames.of(variable));
        json.writeStringField("kind", variable instanceof Pvar ? "pvar" : "cvar");
        json.writeStringField("category", variable.category());
        json.writeStringField("description", variable.description());
        json.writeStringField("verbosity", word(variable.verbosity()));
        json.writeStringField("binding", variable.binding().name());
        json.writeStringField("datatype", word(variable.datatype()));
        json.writeStringField("unit", variable.unit().name());
        Enumeration names = variable.enumeration();
        if (names != null) {
            json.writeArrayFieldStart("values");
            for (Enumeration.Item item : names.items()) json.writeString(item.name());
            json.writeEndArray();
        }
        switch (variable) {
            case Pvar pvar -> {
                json.writeStringField("class", word(pvar.pvarClass()));
                json.writeStringField("shape", word(pvar.shape()));
                json.writeBooleanField("costly", pvar.isCostly());
            }
            case Cvar cvar -> {
                json.writeStringField("type", word(cvar.type()));
                json.writeStringField("scope", word(cvar.scope()));
                json.writeStringField("environment", cvar.environmentName());
                setting(json, "default", cvar, cvar.defaultValue());
            }
        }
    }

    /** A cvar's value, given in the plain form that its handle reads. */
    static void setting(JsonGenerator json, String name, Cvar cvar, String value) throws IOException {
        json.writeFieldName(name);
        switch (cvar.type()) {
            case INTEGER, SIZE, DURATION -> json.writeNumber(Long.parseLong(value));
            case DOUBLE -> json.writeNumber(Double.parseDouble(value));
            case BOOLEAN -> json.writeBoolean(Boolean.parseBoolean(value));
            case ENUM, STRING -> json.writeString(value);
        }
    }

    static void measurement(JsonGenerator json, String name, Value value) throws IOException {
        json.writeFieldName(name);
        switch (value.pvar().shape()) {
            case SCALAR -> element(json, value, 0);
            case ARRAY -> {
                json.writeStartArray();
                for (int i = 0; i < value.count(); i++) element(json, value, i);
                json.writeEndArray();
            }
            case HISTOGRAM -> histogram(json, value.asBuckets());
        }
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static void element(JsonGenerator json, Value value, int index) throws IOException {
        String text = value.text(index);
        if (value.pvar().enumeration() != null) {
            json.writeString(text);
        } else if (text.equals("NaN") || text.endsWith("Infinity")) {
            json.writeNull();
        } else {
            json.writeNumber(text);
        }
    }

    private static void histogram(JsonGenerator json, Buckets buckets) throws IOException {
        json.writeStartObject();
        json.writeNumberField("count", buckets.count());
        json.writeNumberField("sum", buckets.sum());
        json.writeNumberField("p50", buckets.percentile(50));
        json.writeNumberField("p99", buckets.percentile(99));
        json.writeNumberField("max", buckets.percentile(100));
        json.writeArrayFieldStart("buckets");
        for (int bucket = 0; bucket < Buckets.SIZE; bucket++) {
            if (buckets.count(bucket) == 0) continue;
            json.writeStartObject();
            json.writeNumberField("upTo", Buckets.upperBound(bucket));
            json.writeNumberField("count", buckets.count(bucket));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }
}
