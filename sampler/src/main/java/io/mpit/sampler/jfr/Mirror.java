package io.mpit.sampler.jfr;

import io.mpit.Event;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.Unit;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.EventFactory;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;

/** A Flight Recorder event type made from any provider's declaration, as {@code io.mpit.<name>}. */
final class Mirror {
    /** Every Flight Recorder event has these already. */
    private static final List<String> TAKEN_NAMES = List.of("startTime", "duration", "eventThread", "stackTrace");

    private final List<Field> fields;
    private final EventFactory factory;

    Mirror(EventType type) {
        fields = type.fields();
        List<ValueDescriptor> values = new ArrayList<>();
        for (Field field : fields) values.add(describe(field));
        factory = EventFactory.create(
                List.of(
                        new AnnotationElement(Name.class, "io.mpit." + type.name()),
                        new AnnotationElement(Label.class, type.name()),
                        new AnnotationElement(Description.class, type.description()),
                        new AnnotationElement(Category.class, new String[] {JfrTool.CATEGORY, type.category()}),
                        new AnnotationElement(StackTrace.class, false)),
                values);
    }

    private static ValueDescriptor describe(Field field) {
        List<AnnotationElement> annotations =
                new ArrayList<>(List.of(new AnnotationElement(Label.class, field.name())));
        if (field.unit().equals(Unit.BYTES)) {
            annotations.add(new AnnotationElement(DataAmount.class, DataAmount.BYTES));
        } else if (field.unit().equals(Unit.NANOSECONDS)) {
            annotations.add(new AnnotationElement(Timespan.class, Timespan.NANOSECONDS));
        }
        String name = TAKEN_NAMES.contains(field.name()) ? field.name() + "_" : field.name();
        return new ValueDescriptor(field.enumeration() == null ? long.class : String.class, name, annotations);
    }

    void commit(Event event) {
        jdk.jfr.Event copy = factory.newEvent();
        if (!copy.isEnabled()) return;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.enumeration() == null) copy.set(i, event.get(i));
            else copy.set(i, field.format(event.get(i)));
        }
        copy.commit();
    }
}
