package io.mpit.core.collective;

import io.mpit.core.data.Datatype;

/** Ways to lay out pairs of ints. All have one signature, so any may be sent to any other. */
enum Shape {
    INTS(Datatype.INT, 2, 0, 1),
    SPACED_INTS(Datatype.resized(Datatype.INT, 0, 8), 2, 0, 2),
    PAIRS(Datatype.contiguous(2, Datatype.INT), 1, 0, 1),
    SPLIT_PAIRS(Datatype.vector(2, 1, 8, Datatype.INT), 1, 0, 2),
    SWAPPED_PAIRS(Datatype.indexed(new int[] {1, 1}, new long[] {4, 0}, Datatype.INT), 1, 1, 0);

    @SuppressWarnings("ImmutableEnumChecker") // Datatypes are immutable.
    final Datatype type;

    final int itemsPerPair;
    private final int first;
    private final int second;

    Shape(Datatype type, int itemsPerPair, int first, int second) {
        this.type = type;
        this.itemsPerPair = itemsPerPair;
        this.first = first;
        this.second = second;
    }

    int bytesPerPair() {
        return (int) type.extent() * itemsPerPair;
    }

    /** Where the int with this packed index lies. */
    int offsetOf(int index) {
        return index / 2 * bytesPerPair() + Integer.BYTES * (index % 2 == 0 ? first : second);
    }
}
