package io.mpit.impl.jmx;

import io.mpit.Buckets;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.Pvar;
import io.mpit.Unit;
import io.mpit.Value;
import io.mpit.ValueType;
import io.mpit.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import javax.management.ImmutableDescriptor;
import javax.management.MBeanAttributeInfo;

/** Turns variables into attributes of the JDK's own types. JConsole plots any attribute that is a number. */
final class OpenValues {
    /** A histogram's own attribute is its count; these stand beside it. */
    private static final Map<String, ToLongFunction<Buckets>> FIGURES = new TreeMap<>(Map.of(
            "_sum", Buckets::sum,
            "_p50", buckets -> buckets.percentile(50),
            "_p99", buckets -> buckets.percentile(99),
            "_max", buckets -> buckets.percentile(100)));

    /** JConsole plots only the whole part of a number, so this stands beside a double. */
    private static final String MILLIONTHS = "_millionths";

    private OpenValues() {}

    static List<MBeanAttributeInfo> describe(Variable variable) {
        if (variable instanceof Cvar cvar) {
            return List.of(attribute(cvar.name(), typeOf(cvar), cvar, "", cvar.unit()));
        }
        Pvar pvar = (Pvar) variable;
        if (pvar.datatype() == ValueType.DOUBLE) {
            return List.of(
                    attribute(pvar.uniqueName(), "double", pvar, "", pvar.unit()),
                    attribute(pvar.uniqueName() + MILLIONTHS, "long", pvar, " In millionths, to plot.", Unit.NONE));
        } else if (pvar.shape() != Pvar.Shape.HISTOGRAM) {
            return List.of(attribute(pvar.uniqueName(), typeOf(pvar), pvar, "", pvar.unit()));
        }
        List<MBeanAttributeInfo> figures = new ArrayList<>();
        figures.add(attribute(pvar.uniqueName(), "long", pvar, " The number of values.", Unit.NONE));
        for (String suffix : FIGURES.keySet()) {
            String which = " The " + suffix.substring(1) + " of the values.";
            figures.add(attribute(pvar.uniqueName() + suffix, "long", pvar, which, pvar.unit()));
        }
        return figures;
    }

    private static MBeanAttributeInfo attribute(String name, String type, Variable variable, String note, Unit unit) {
        StringBuilder description = new StringBuilder(variable.description()).append(note);
        Map<String, Object> fields = new HashMap<>();
        if (!unit.name().isEmpty()) {
            description.append(" Unit: ").append(unit).append('.');
            fields.put("units", unit.name());
        }
        Enumeration items = variable.enumeration();
        if (items != null) {
            List<String> names =
                    items.items().stream().map(Enumeration.Item::name).toList();
            description.append(" One of: ").append(String.join(", ", names)).append('.');
        }
        if (variable instanceof Pvar pvar) {
            fields.put("metricType", pvar.isSum() && !isPercentile(pvar, name) ? "counter" : "gauge");
            description.append(
                    pvar.isCostly() ? " Measured under instrument=full, or while a tool has started it." : "");
        }
        boolean writable = variable instanceof Cvar cvar && cvar.scope().isWritable();
        return new MBeanAttributeInfo(
                name, type, description.toString(), true, writable, false, new ImmutableDescriptor(fields));
    }

    /** How the attribute that has a pvar's name and then a suffix follows from its value, if there is one. */
    static Optional<ToLongFunction<Value>> figure(Pvar pvar, String suffix) {
        if (pvar.datatype() == ValueType.DOUBLE && suffix.equals(MILLIONTHS)) {
            return Optional.of(value -> Math.round(value.asDouble() * 1e6));
        }
        return Optional.ofNullable(pvar.shape() == Pvar.Shape.HISTOGRAM ? FIGURES.get(suffix) : null)
                .map(figure -> value -> figure.applyAsLong(value.asBuckets()));
    }

    private static boolean isPercentile(Pvar pvar, String name) {
        return !name.equals(pvar.uniqueName()) && !name.endsWith("_sum");
    }

    static String typeOf(Cvar cvar) {
        return switch (cvar.type()) {
            case INTEGER, SIZE, DURATION -> "long";
            case BOOLEAN -> "boolean";
            case DOUBLE -> "double";
            case ENUM, STRING -> String.class.getName();
        };
    }

    static Object of(Cvar cvar, String text) {
        return switch (cvar.type()) {
            case INTEGER, SIZE, DURATION -> Long.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case ENUM, STRING -> text;
        };
    }

    private static String typeOf(Pvar pvar) {
        boolean named = pvar.enumeration() != null;
        if (pvar.shape() == Pvar.Shape.ARRAY) {
            return (named ? String[].class : long[].class).getName();
        }
        return named ? String.class.getName() : "long";
    }

    static Object of(Value value) {
        boolean named = value.pvar().enumeration() != null;
        if (value.pvar().shape() == Pvar.Shape.ARRAY) {
            return named
                    ? IntStream.range(0, value.count()).mapToObj(value::text).toArray(String[]::new)
                    : value.asLongs();
        } else if (named) {
            return value.text(0);
        } else if (value.pvar().datatype() == ValueType.DOUBLE) {
            return value.asDouble();
        }
        return value.asLong();
    }
}
