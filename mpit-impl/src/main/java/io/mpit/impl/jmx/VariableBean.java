package io.mpit.impl.jmx;

import io.mpit.Catalog;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Value;
import io.mpit.Variable;
import io.mpit.impl.page.Reading;
import io.mpit.impl.source.Source;
import io.mpit.spi.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import javax.management.Attribute;
import javax.management.AttributeChangeNotification;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.ImmutableDescriptor;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** Shows some variables, of the process or of one object, as attributes. */
final class VariableBean extends NotificationBroadcasterSupport implements DynamicMBean {
    private static final MBeanNotificationInfo CHANGES = new MBeanNotificationInfo(
            new String[] {AttributeChangeNotification.ATTRIBUTE_CHANGE},
            AttributeChangeNotification.class.getName(),
            "A cvar has a new value, whoever wrote it.");

    private final Source source;
    private final String description;
    private final long serial;
    private final Map<String, String> labels = new LinkedHashMap<>();
    private final Predicate<Variable> isMember;
    private final Function<Catalog, List<? extends Variable>> members;
    private final AtomicLong notifications = new AtomicLong();

    VariableBean(
            Source source,
            String description,
            @Nullable MpitObject object,
            Predicate<Variable> isMember,
            Function<Catalog, List<? extends Variable>> members) {
        super(CHANGES);
        this.source = source;
        this.description = description;
        this.serial = object == null ? 0 : object.serial();
        this.isMember = isMember;
        this.members = members;
        if (object != null) {
            labels.put("name", object.name());
            labels.putAll(object.labels());
        }
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        List<MBeanAttributeInfo> attributes = new ArrayList<>();
        for (String label : labels.keySet()) {
            attributes.add(new MBeanAttributeInfo(label, String.class.getName(), "A label.", true, false, false));
        }
        for (Variable variable : members.apply(source.catalog())) {
            if (source.isActive(variable)) {
                attributes.addAll(OpenValues.describe(variable));
            }
        }
        return new MBeanInfo(
                getClass().getName(),
                description,
                attributes.toArray(new MBeanAttributeInfo[0]),
                null,
                null,
                getNotificationInfo(),
                new ImmutableDescriptor("immutableInfo=false"));
    }

    @Override
    public @Nullable Object getAttribute(String name) throws AttributeNotFoundException {
        try {
            Optional<Cvar> cvar = member(source.catalog().findCvar(name));
            if (cvar.isPresent()) {
                return OpenValues.of(
                        cvar.get(), source.setting(cvar.get(), serial).get());
            }
            Optional<Pvar> pvar = member(source.catalog().findPvar(name));
            if (pvar.isPresent()) {
                return read(pvar.get()).map(OpenValues::of).orElse(null);
            }
            int suffix = Math.max(0, name.lastIndexOf('_'));
            Optional<Pvar> stem = member(source.catalog().findPvar(name.substring(0, suffix)));
            Optional<ToLongFunction<Value>> figure =
                    stem.flatMap(found -> OpenValues.figure(found, name.substring(suffix)));
            if (stem.isPresent() && figure.isPresent()) {
                return read(stem.get()).map(figure.get()::applyAsLong).orElse(null);
            }
        } catch (MpitException e) {
            // Without the cause, whose class the client does not have.
            throw new AttributeNotFoundException(e.getMessage());
        }
        if (!labels.containsKey(name)) {
            throw new AttributeNotFoundException("this bean has no attribute " + Names.quote(name));
        }
        return labels.get(name);
    }

    private <V extends Variable> Optional<V> member(Optional<V> variable) {
        return variable.filter(isMember).filter(source::isActive);
    }

    /** Empty for a value that several objects have and that cannot be added up. */
    private Optional<Value> read(Pvar pvar) {
        try {
            Reading reading = source.reading(pvar, serial);
            long[] words = new long[reading.count()];
            reading.load(words);
            return Optional.of(new Value(pvar, words));
        } catch (MpitException e) {
            if (serial == 0 && e.code() == ErrorCode.INVALID) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException, InvalidAttributeValueException {
        Cvar cvar = member(source.catalog().findCvar(attribute.getName()))
                .orElseThrow(() -> new AttributeNotFoundException(
                        Names.quote(attribute.getName()) + " is not a cvar of this bean, so it cannot be set"));
        Object value = attribute.getValue();
        try {
            if (value == null) {
                throw new MpitException(ErrorCode.INVALID, cvar.name() + " cannot be null");
            }
            source.control().write(cvar, serial, value.toString());
        } catch (MpitException e) {
            throw new InvalidAttributeValueException(e.getMessage() + " (" + e.code() + ")");
        }
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        AttributeList found = new AttributeList();
        for (String name : names) {
            try {
                found.add(new Attribute(name, getAttribute(name)));
            } catch (AttributeNotFoundException _) {
                // JMX says so by leaving it out.

            }
        }
        return found;
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        AttributeList set = new AttributeList();
        for (Attribute attribute : attributes.asList()) {
            try {
                setAttribute(attribute);
                set.add(attribute);
            } catch (JMException _) {
                // JMX says so by leaving it out.

            }
        }
        return set;
    }

    @Override
    public Object invoke(String action, Object[] arguments, String[] signature) throws ReflectionException {
        throw new ReflectionException(new NoSuchMethodException(action), "this bean has no operations");
    }

    void changed(Cvar cvar, String before, String after) {
        sendNotification(new AttributeChangeNotification(
                this,
                notifications.incrementAndGet(),
                System.currentTimeMillis(),
                cvar.name() + " changed from " + before + " to " + after,
                cvar.name(),
                OpenValues.typeOf(cvar),
                OpenValues.of(cvar, before),
                OpenValues.of(cvar, after)));
    }
}
