package io.mpit.provider;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.spi.Entry;
import io.mpit.spi.Registry;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The declarations of one sort by name, so that a repeated one gets the first. Guarded by the registry's monitor. */
final class Declared {
    static final Declared PVARS = new Declared();
    static final Declared CVARS = new Declared();
    static final Declared EVENTS = new Declared();
    static final Declared TABLES = new Declared();

    private record First(int index, Object info, Object declaration) {}

    private final Map<String, First> byName = new HashMap<>();

    int indexFor(String name) {
        First first = byName.get(name);
        return first == null ? byName.size() : first.index;
    }

    /** The earlier declaration of a name, if there is one; it must have said the same. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Equal descriptions come from the same builder.
    <T> @Nullable T find(String name, Object info) {
        First first = byName.get(name);
        if (first != null && !first.info.equals(info)) {
            throw conflict(name);
        }
        return first == null ? null : (T) first.declaration;
    }

    void add(String name, Entry<?> entry, Object declaration) {
        Registry.add(entry);
        byName.put(name, new First(byName.size(), entry.info(), declaration));
    }

    static MpitException conflict(String name) {
        return new MpitException(ErrorCode.INVALID, name + " has already been declared in another way");
    }
}
