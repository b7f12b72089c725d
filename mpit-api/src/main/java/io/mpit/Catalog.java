package io.mpit;

import java.util.List;
import java.util.Optional;

/**
 * The declarations of a process. Lists are immutable copies in index order; later ones may be longer, and nothing ever
 * moves. A look-up by name fails with {@code INVALID_NAME} and names the nearest right one.
 */
public interface Catalog {
    List<Pvar> pvars();

    /** The pvar whose {@link Pvar#uniqueName} this is. */
    Pvar pvar(String name);

    Pvar pvar(String name, PvarClass pvarClass);

    Optional<Pvar> findPvar(String name);

    List<Cvar> cvars();

    Cvar cvar(String name);

    Optional<Cvar> findCvar(String name);

    /** The pvar of this name, or else the cvar. */
    Variable variable(String name);

    List<EventType> events();

    EventType event(String name);

    List<Table> tables();

    Table table(String name);

    List<Category> categories();

    Category category(String name);

    /** The kinds of object that something is bound to, without {@link Binding#NO_OBJECT}. */
    List<Binding> bindings();

    /** A stamp that rises with every addition. Equal stamps mean no change. */
    int changed();
}
