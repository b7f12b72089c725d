package io.mpit;

import org.jspecify.annotations.Nullable;

/** What pvars and cvars have in common. */
public sealed interface Variable permits Pvar, Cvar {
    /** The place in the process's list. It may differ between processes. */
    int index();

    String name();

    String description();

    /** The name of the category that holds it. */
    String category();

    Verbosity verbosity();

    Binding binding();

    ValueType datatype();

    Unit unit();

    /** The names of its values, if they have names. */
    @Nullable
    Enumeration enumeration();
}
