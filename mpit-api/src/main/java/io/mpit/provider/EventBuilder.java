package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.ErrorCode;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.MpitException;
import io.mpit.Verbosity;
import io.mpit.spi.Registry;
import java.util.ArrayList;
import java.util.List;

/** Declares a type of event. The options come first; the last call names the fields and makes the declaration. */
public final class EventBuilder {
    private final String category;
    private final String name;
    private final String description;
    private Binding binding = Binding.NO_OBJECT;
    private Verbosity verbosity = Verbosity.USER_BASIC;

    EventBuilder(String category, String name, String description) {
        this.category = category;
        this.name = name;
        this.description = description;
    }

    /** Lets tools ask for one object's events. A field named as the kind must hold the object's id. */
    public EventBuilder per(Kind kind) {
        binding = kind.binding();
        return this;
    }

    public EventBuilder verbosity(Verbosity level) {
        verbosity = level;
        return this;
    }

    /** Declares it with up to seven plain fields. */
    public Emitter fields(String... names) {
        List<Field> fields = new ArrayList<>();
        for (String fieldName : names) {
            fields.add(Field.of(fieldName));
        }
        return fields(fields);
    }

    /** Declares it with fields that have units or named values. */
    public Emitter fields(Field first, Field... rest) {
        List<Field> fields = new ArrayList<>(List.of(first));
        fields.addAll(List.of(rest));
        return fields(fields);
    }

    private Emitter fields(List<Field> fields) {
        if (fields.size() > EventType.MAX_FIELDS) {
            throw new MpitException(ErrorCode.INVALID, name + " has more than " + EventType.MAX_FIELDS + " fields");
        }
        Emitter emitter;
        synchronized (Registry.LOCK) {
            EventType type = new EventType(
                    Declared.EVENTS.indexFor(name), name, description, category, verbosity, binding, fields);
            if (!binding.equals(Binding.NO_OBJECT)) {
                type.field(binding.name());
            }
            emitter = Declared.EVENTS.find(name, type);
            if (emitter == null) {
                emitter = new Emitter(type);
                Declared.EVENTS.add(name, emitter.entry, emitter);
            }
        }
        Registry.announce(emitter.entry);
        return emitter;
    }
}
