package io.mpit.impl.source;

import io.mpit.impl.page.Words;

/** A running watermark. */
public interface Mark extends Lease {
    /** Where it lies in the page. */
    record Location(int mark, int sinceFold, boolean high) {
        /** The order of the loads matters: a fold updates the mark before it restarts the other word. */
        public long read(Words page) {
            long recent = page.load(sinceFold);
            long folded = page.load(mark);
            return high ? Math.max(recent, folded) : Math.min(recent, folded);
        }
    }

    Location location();

    long read();

    /** Takes the present level, and returns the value before. */
    long restart();
}
