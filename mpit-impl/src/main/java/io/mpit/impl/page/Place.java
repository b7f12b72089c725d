package io.mpit.impl.page;

import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.ValueType;
import io.mpit.spi.Marks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a pvar's value lies in each object of its kind. */
record Place(Words words, Pvar pvar, KindView kind, int record, int slot, int shift, int width, Total total) {
    boolean isActive() {
        return words.number(record + Layout.ACTIVE) == 1;
    }

    /** For a watermark, the place of its level. */
    Place level() {
        int offset = pvar.pvarClass() == PvarClass.HIGHWATERMARK ? Marks.PEAK : Marks.LOW;
        Decoder.require(slot >= offset, "a watermark has no level");
        return new Place(words, pvar, kind, record, slot - offset, 0, Long.SIZE, Total.ADDED);
    }

    /** The first word of the value, or 0 if nothing has been written. */
    int start(ObjectView object) {
        if (pvar.shape() == Pvar.Shape.SCALAR) {
            return object.word(slot);
        }
        int start = object.array(slot);
        Decoder.require(
                start == 0 || pvar.count() == 0 || pvar.count() == words.number(start - 1),
                "an array has the wrong length");
        return start;
    }

    /** The value, or an empty array if nothing has been written. */
    long[] read(ObjectView object) {
        int start = start(object);
        long[] value = new long[start == 0 ? 0 : pvar.count() == 0 ? words.number(start - 1) : pvar.count()];
        for (int i = 0; i < value.length; i++) {
            value[i] = bits(words.load(start + i));
        }
        return value;
    }

    long bits(long word) {
        long top = word << (Long.SIZE - shift - width);
        return pvar.datatype() == ValueType.INT64_T ? top >> (Long.SIZE - width) : top >>> (Long.SIZE - width);
    }

    long add(long a, long b) {
        return pvar.datatype() == ValueType.DOUBLE
                ? Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b))
                : a + b;
    }

    /** The value of the process from those of the totals and the live objects, or null if there is none. */
    long @Nullable [] combine(long[] totals, List<long[]> live) {
        if (total == Total.KEPT) {
            return totals;
        }
        if (total == Total.SINGLE) {
            return live.size() > 1 ? null : live.isEmpty() ? totals : live.getFirst();
        }
        long[] sum = totals.clone();
        for (long[] value : live) {
            if (sum.length < value.length) {
                sum = new long[value.length];
            }
            for (int i = 0; i < value.length; i++) {
                sum[i] = add(sum[i], value[i]);
            }
        }
        return sum;
    }
}
