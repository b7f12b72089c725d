package io.mpit;

import java.util.StringJoiner;

/** An immutable value of a pvar. */
public final class Value {
    private final Pvar pvar;
    private final long[] words;

    /** A double is given as its bits, and a histogram as {@link Buckets#WORDS} words. */
    public Value(Pvar pvar, long... words) {
        this.pvar = pvar;
        this.words = words.clone();
    }

    public Pvar pvar() {
        return pvar;
    }

    /** The value of a scalar, rounded if it is a double; for a histogram, the number of values recorded. */
    public long asLong() {
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            return asBuckets().count();
        }
        if (pvar.shape() == Pvar.Shape.ARRAY) {
            throw new MpitException(ErrorCode.INVALID, pvar.name() + " is an array");
        }
        return pvar.datatype() == ValueType.DOUBLE ? Math.round(Double.longBitsToDouble(words[0])) : words[0];
    }

    public double asDouble() {
        return toDouble(pvar.datatype(), pvar.shape() == Pvar.Shape.SCALAR ? words[0] : asLong());
    }

    /** What one word of a datatype stands for. */
    public static double toDouble(ValueType datatype, long word) {
        if (datatype == ValueType.DOUBLE) {
            return Double.longBitsToDouble(word);
        }
        return word < 0 && datatype.isUnsigned() ? (double) word + 0x1p64 : (double) word;
    }

    /** The elements. */
    public long[] asLongs() {
        return words.clone();
    }

    public Buckets asBuckets() {
        if (pvar.shape() != Pvar.Shape.HISTOGRAM) {
            throw new MpitException(ErrorCode.INVALID, pvar.name() + " is not a histogram");
        }
        return new Buckets(words);
    }

    public int count() {
        return words.length;
    }

    /** One element as text: its name, if the pvar has an enumeration. */
    public String text(int element) {
        long word = words[element];
        Enumeration names = pvar.enumeration();
        if (names != null) {
            return names.nameOf(word);
        }
        if (pvar.datatype() == ValueType.DOUBLE) {
            return Double.toString(Double.longBitsToDouble(word));
        }
        return pvar.datatype().isUnsigned() ? Long.toUnsignedString(word) : Long.toString(word);
    }

    /** A scalar's bare value, an array's elements with spaces between, or a histogram's summary. */
    @Override
    public String toString() {
        if (pvar.shape() == Pvar.Shape.HISTOGRAM) {
            return asBuckets().toString();
        }
        StringJoiner elements = new StringJoiner(" ");
        for (int i = 0; i < words.length; i++) {
            elements.add(text(i));
        }
        return elements.toString();
    }
}
