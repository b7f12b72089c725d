package io.mpit.impl.page;

import io.mpit.Binding;
import io.mpit.Pvar;
import io.mpit.PvarClass;

/** How a pvar's value for the whole process follows from those of its objects. */
enum Total {
    /** The kind's totals plus all live objects. */
    ADDED(0),
    /** The writer keeps it in the kind's totals. */
    KEPT(1),
    /** It is that of the only live object. */
    SINGLE(2);

    final int code;

    Total(int code) {
        this.code = code;
    }

    static Total of(Pvar pvar) {
        if (pvar.pvarClass().isWatermark() || pvar.binding().equals(Binding.NO_OBJECT)) {
            return KEPT;
        }
        boolean amount = pvar.pvarClass() == PvarClass.LEVEL || pvar.pvarClass() == PvarClass.SIZE;
        return pvar.count() > 0 && (pvar.isSum() || amount) ? ADDED : SINGLE;
    }
}
