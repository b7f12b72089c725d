package io.mpit.spi;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Category;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.Table;
import io.mpit.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog that declarations are added to, one by one. */
public final class GrowingCatalog implements Catalog {
    private final Shelf<Pvar> pvars = new Shelf<>("pvar");
    private final Shelf<Cvar> cvars = new Shelf<>("cvar");
    private final Shelf<EventType> events = new Shelf<>("event type");
    private final Shelf<Table> tables = new Shelf<>("table");
    private final Map<String, Members> categories = new LinkedHashMap<>();
    private final Set<Binding> bindings = new LinkedHashSet<>();
    private final List<Object> all = new ArrayList<>();

    /** Adds a pvar, cvar, event type, table or heading; refuses one that does not follow from those before it. */
    public synchronized void add(Object info) {
        if (info instanceof Pvar pvar) {
            Members members = members(pvar.category());
            pvars.add(pvar.index(), pvar.uniqueName(), pvar);
            members.pvars.add(pvar);
            bindings.add(pvar.binding());
        } else if (info instanceof Cvar cvar) {
            Members members = members(cvar.category());
            cvars.add(cvar.index(), cvar.name(), cvar);
            members.cvars.add(cvar);
            bindings.add(cvar.binding());
        } else if (info instanceof EventType event) {
            Members members = members(event.category());
            events.add(event.index(), event.name(), event);
            members.events.add(event);
            bindings.add(event.binding());
        } else if (info instanceof Table table) {
            tables.add(table.index(), table.name(), table);
            bindings.add(table.binding());
        } else {
            addHeading((Heading) info);
        }
        all.add(info);
    }

    private void addHeading(Heading heading) {
        String parent = heading.parent();
        if (parent == null) {
            categories.putIfAbsent(heading.name(), new Members(categories.size(), heading));
        } else if (members(heading.name()).reaches(members(parent), new HashSet<>())) {
            throw new MpitException(ErrorCode.INVALID, "category " + parent + " would contain itself");
        } else {
            members(parent).children.add(members(heading.name()));
        }
    }

    /** What has been added, from an index on. */
    public synchronized List<Object> from(int index) {
        return new ArrayList<>(all.subList(index, all.size()));
    }

    /** The name that a pvar gets if its own is taken by one of another class. */
    public static String qualifiedName(String name, PvarClass pvarClass) {
        return name + "_" + pvarClass.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public synchronized List<Pvar> pvars() {
        return pvars.list();
    }

    @Override
    public synchronized Pvar pvar(String name) {
        return pvars.get(name);
    }

    @Override
    public synchronized Pvar pvar(String name, PvarClass pvarClass) {
        Pvar first = pvars.get(name);
        Pvar pvar = first.pvarClass() == pvarClass ? first : pvars.byName.get(qualifiedName(name, pvarClass));
        if (pvar == null || !pvar.name().equals(name)) {
            throw new MpitException(ErrorCode.INVALID_NAME, "no pvar of class " + pvarClass + " is named " + name);
        }
        return pvar;
    }

    @Override
    public synchronized Optional<Pvar> findPvar(String name) {
        return Optional.ofNullable(pvars.byName.get(name));
    }

    @Override
    public synchronized List<Cvar> cvars() {
        return cvars.list();
    }

    @Override
    public synchronized Cvar cvar(String name) {
        return cvars.get(name);
    }

    @Override
    public synchronized Optional<Cvar> findCvar(String name) {
        return Optional.ofNullable(cvars.byName.get(name));
    }

    @Override
    public synchronized Variable variable(String name) {
        Variable found = pvars.byName.containsKey(name) ? pvars.byName.get(name) : cvars.byName.get(name);
        if (found == null) {
            List<String> names = new ArrayList<>(pvars.byName.keySet());
            names.addAll(cvars.byName.keySet());
            throw Names.unknown("variable", name, names);
        }
        return found;
    }

    @Override
    public synchronized List<EventType> events() {
        return events.list();
    }

    @Override
    public synchronized EventType event(String name) {
        return events.get(name);
    }

    @Override
    public synchronized List<Table> tables() {
        return tables.list();
    }

    @Override
    public synchronized Table table(String name) {
        return tables.get(name);
    }

    @Override
    public synchronized List<Category> categories() {
        Map<Members, Category> made = new HashMap<>();
        return categories.values().stream().map(each -> each.copy(made)).toList();
    }

    @Override
    public synchronized Category category(String name) {
        return members(name).copy(new HashMap<>());
    }

    @Override
    public synchronized List<Binding> bindings() {
        List<Binding> kinds = new ArrayList<>(bindings);
        kinds.remove(Binding.NO_OBJECT);
        return List.copyOf(kinds);
    }

    @Override
    public synchronized int changed() {
        return all.size();
    }

    private Members members(String category) {
        Members members = categories.get(category);
        if (members == null) {
            throw Names.unknown("category", category, categories.keySet());
        }
        return members;
    }

    private static final class Shelf<T> {
        final String what;
        final Map<String, T> byName = new LinkedHashMap<>();
        List<T> copy = List.of();

        Shelf(String what) {
            this.what = what;
        }

        void add(int index, String name, T item) {
            if (index != byName.size() || byName.putIfAbsent(name, item) != null) {
                throw new MpitException(ErrorCode.INVALID, "the " + what + " " + name + " is declared twice");
            }
        }

        List<T> list() {
            if (copy.size() != byName.size()) {
                copy = List.copyOf(byName.values());
            }
            return copy;
        }

        T get(String name) {
            T item = byName.get(name);
            if (item == null) {
                throw Names.unknown(what, name, byName.keySet());
            }
            return item;
        }
    }

    private static final class Members {
        final int index;
        final Heading heading;
        final List<Cvar> cvars = new ArrayList<>();
        final List<Pvar> pvars = new ArrayList<>();
        final List<EventType> events = new ArrayList<>();
        final Set<Members> children = new LinkedHashSet<>();

        Members(int index, Heading heading) {
            this.index = index;
            this.heading = heading;
        }

        boolean reaches(Members other, Set<Members> seen) {
            if (seen.add(this)) {
                for (Members child : children) {
                    child.reaches(other, seen);
                }
            }
            return seen.contains(other);
        }

        Category copy(Map<Members, Category> made) {
            Category category = made.get(this);
            if (category == null) {
                category = new Category(
                        index,
                        heading.name(),
                        heading.description(),
                        List.copyOf(cvars),
                        List.copyOf(pvars),
                        List.copyOf(events),
                        children.stream().map(child -> child.copy(made)).toList());
                made.put(this, category);
            }
            return category;
        }
    }
}
