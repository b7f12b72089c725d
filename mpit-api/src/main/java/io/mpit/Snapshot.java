package io.mpit;

import java.util.List;
import java.util.Optional;

/** An immutable copy of all totals since the process began. Each value is exact; they are not from one instant. */
public interface Snapshot {
    /** When it was taken, by this process's {@link System#nanoTime}. */
    long nanoTime();

    /** The declarations of the process. */
    Catalog catalog();

    /** The pvars that were active, in index order. */
    List<Pvar> pvars();

    /** The objects of a kind that were live, oldest first. */
    List<MpitObject> objects(Binding binding);

    /** The total of the process. Empty if several objects have values that cannot be added up, such as states. */
    Optional<Value> findTotal(Pvar pvar);

    /** The value of one of {@link #objects}. */
    Value value(Pvar pvar, Bindable object);

    default Value value(String pvar, Bindable object) {
        return value(catalog().pvar(pvar), object);
    }

    /** The total of the process, freed objects included. */
    default Value total(Pvar pvar) {
        return findTotal(pvar)
                .orElseThrow(() -> new MpitException(
                        ErrorCode.INVALID, pvar.name() + " has no total: name one " + pvar.binding()));
    }

    default Value total(String pvar) {
        return total(catalog().pvar(pvar));
    }

    default long readLong(String pvar) {
        return total(pvar).asLong();
    }

    default long readLong(String pvar, Bindable object) {
        return value(pvar, object).asLong();
    }
}
