package io.mpit.impl.jmx;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Category;
import io.mpit.Cvar;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Variable;
import io.mpit.impl.page.PageWriter;
import io.mpit.impl.remote.Gateway;
import io.mpit.impl.remote.GatewayMBean;
import io.mpit.impl.source.LocalSource;
import io.mpit.spi.Warnings;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Keeps the MBeans in step with the declarations and the live objects. It runs on one background thread. */
public final class Beans {
    /** The most objects of one kind that get a bean; the oldest do. */
    private static final int MOST_OBJECTS = 2048;

    private static final int MOST_PENDING_CHANGES = 4096;

    private record Change(Cvar cvar, long serial, String before, String after) {}

    private record Shown(ObjectName name, VariableBean bean, MpitObject object) {}

    private final MBeanServer server;
    private final LocalSource source;
    private final Gateway gateway;
    private final BlockingQueue<Change> changes = new LinkedBlockingQueue<>(MOST_PENDING_CHANGES);
    private final Map<String, VariableBean> categories = new HashMap<>();
    private final Map<Binding, Map<Long, Shown>> objects = new HashMap<>();
    private final Map<Binding, Long> stamps = new HashMap<>();
    private int catalogStamp;

    public Beans(PageWriter writer, LocalSource source) throws JMException {
        this.server = ManagementFactory.getPlatformMBeanServer();
        this.source = source;
        this.gateway = new Gateway(source);
        writer.onSettingChange((cvar, serial, before, after) -> {
            if (!changes.offer(new Change(cvar, serial, before, after))) {
                Warnings.once("cvars change faster than JMX is told, so some notifications are left out");
            }
        });
        StandardMBean described = new StandardMBean(gateway, GatewayMBean.class) {
            @Override
            protected String getDescription(MBeanInfo info) {
                return "Takes the calls of Mpit.connect and of mpit's commands. Its operations are not for people.";
            }
        };
        server.registerMBean(described, new ObjectName(Gateway.NAME));
    }

    /** An object that comes and goes between two updates never gets a bean, so a program that churns pays nothing. */
    public void update(long elapsedMillis) throws JMException {
        gateway.tick(elapsedMillis);
        Catalog catalog = source.catalog();
        int stamp = catalog.changed();
        if (stamp != catalogStamp) {
            catalogStamp = stamp;
            for (Category category : catalog.categories()) {
                show("Performance", category, !category.pvars().isEmpty(), Category::pvars);
                show("Control", category, !category.cvars().isEmpty(), Category::cvars);
            }
        }
        for (Binding binding : catalog.bindings()) {
            Long now = source.stamp(binding);
            if (!now.equals(stamps.put(binding, now))) {
                follow(binding);
            }
        }
        for (Change change = changes.poll(); change != null; change = changes.poll()) {
            announce(change);
        }
    }

    private void show(
            String type, Category category, boolean wanted, Function<Category, List<? extends Variable>> members)
            throws JMException {
        String name = "io.mpit:type=" + type + ",name=" + category.name();
        if (wanted && !categories.containsKey(name)) {
            VariableBean bean = new VariableBean(
                    source,
                    category.description(),
                    null,
                    variable -> variable.category().equals(category.name())
                            && variable instanceof Pvar == type.equals("Performance"),
                    catalog -> members.apply(catalog.category(category.name())));
            categories.put(name, bean);
            server.registerMBean(bean, new ObjectName(name));
        }
    }

    private void follow(Binding binding) throws JMException {
        Map<Long, Shown> shown = objects.computeIfAbsent(binding, kind -> new HashMap<>());
        Map<Long, MpitObject> live = new LinkedHashMap<>();
        source.objects(binding).stream().limit(MOST_OBJECTS).forEach(object -> live.put(object.serial(), object));
        for (Shown old : List.copyOf(shown.values())) {
            MpitObject now = live.get(old.object.serial());
            if (now == null
                    || !now.name().equals(old.object.name())
                    || !now.labels().equals(old.object.labels())) {
                shown.remove(old.object.serial());
                if (server.isRegistered(old.name)) {
                    server.unregisterMBean(old.name);
                }
            }
        }
        for (MpitObject object : live.values()) {
            if (!shown.containsKey(object.serial())) {
                Predicate<Variable> bound = variable -> variable.binding().equals(binding);
                VariableBean bean = new VariableBean(
                        source,
                        "The " + binding + " " + object.name() + ".",
                        object,
                        bound,
                        catalog -> Stream.<Variable>concat(catalog.pvars().stream(), catalog.cvars().stream())
                                .filter(bound)
                                .toList());
                Shown added = new Shown(nameOf(object), bean, object);
                server.registerMBean(bean, added.name);
                shown.put(object.serial(), added);
            }
        }
    }

    private ObjectName nameOf(MpitObject object) throws JMException {
        String kind = object.binding().name();
        String name = object.name().matches("[\\w .()-]+") ? object.name() : ObjectName.quote(object.name());
        String text = "io.mpit:type=" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1) + ",name=" + name
                + ",id=" + object.id();
        ObjectName plain = new ObjectName(text);
        return server.isRegistered(plain) ? new ObjectName(text + ",serial=" + object.serial()) : plain;
    }

    private void announce(Change change) {
        Shown shown = objects.getOrDefault(change.cvar.binding(), Map.of()).get(change.serial);
        VariableBean bean = change.serial == 0
                ? categories.get("io.mpit:type=Control,name=" + change.cvar.category())
                : shown == null ? null : shown.bean;
        if (bean != null) {
            bean.changed(change.cvar, change.before, change.after);
        }
    }
}
