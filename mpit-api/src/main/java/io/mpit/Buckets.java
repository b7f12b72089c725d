package io.mpit;

import java.util.Objects;
import org.HdrHistogram.Histogram;

/**
 * The raw counts of a histogram. Values up to 16 have a bucket each; above that, each doubling has eight. A bucket
 * includes its upper bound, as Prometheus's do, and every power of two is an upper bound.
 */
public final class Buckets {
    /** The number of buckets. */
    public static final int SIZE = 489;

    /** The stored form: the sum of the values, then the count of each bucket. */
    public static final int WORDS = 1 + SIZE;

    private final long[] words;

    Buckets(long[] words) {
        this.words = words;
    }

    /** The bucket that counts a value. Negative values count as 0. */
    public static int indexOf(long value) {
        if (value <= 0) {
            return 0;
        }
        long below = value - 1;
        int shift = 60 - Long.numberOfLeadingZeros(below | 8);
        return 8 * shift + (int) (below >>> shift) + 1;
    }

    /** The greatest value that a bucket counts. */
    public static long upperBound(int bucket) {
        if (Objects.checkIndex(bucket, SIZE) == SIZE - 1) {
            return Long.MAX_VALUE;
        }
        int shift = Math.max(0, (bucket - 1) / 8 - 1);
        return (bucket - 8L * shift) << shift;
    }

    /** How many values one bucket holds; not cumulative. */
    public long count(int bucket) {
        return words[1 + Objects.checkIndex(bucket, SIZE)];
    }

    /** How many values there are, which is always the sum of the buckets. */
    public long count() {
        long count = 0;
        for (int i = 1; i < WORDS; i++) {
            count += words[i];
        }
        return count;
    }

    /** The exact sum of the values. */
    public long sum() {
        return words[0];
    }

    /** The upper bound of the bucket that holds a percentile (0 to 100), or 0 if there are no values. */
    public long percentile(double percentile) {
        if (!(percentile >= 0 && percentile <= 100)) {
            throw new MpitException(ErrorCode.INVALID, "a percentile must be from 0 to 100, not " + percentile);
        }
        long wanted = Math.max(1, (long) Math.ceil(count() * percentile / 100));
        long seen = 0;
        for (int bucket = 0; bucket < SIZE; bucket++) {
            seen += count(bucket);
            if (seen >= wanted) {
                return upperBound(bucket);
            }
        }
        return 0;
    }

    /** What was recorded since an earlier copy of the same histogram. */
    public Buckets minus(Buckets earlier) {
        return combine(earlier, -1);
    }

    public Buckets plus(Buckets other) {
        return combine(other, 1);
    }

    private Buckets combine(Buckets other, int sign) {
        long[] result = new long[WORDS];
        for (int i = 0; i < WORDS; i++) {
            result[i] = words[i] + sign * other.words[i];
        }
        return new Buckets(result);
    }

    /** An HdrHistogram in which each value stands at the upper bound of its bucket. */
    public Histogram toHistogram() {
        Histogram histogram = new Histogram(3);
        for (int bucket = 0; bucket < SIZE; bucket++) {
            if (count(bucket) > 0) {
                histogram.recordValueWithCount(Math.min(upperBound(bucket), Long.MAX_VALUE / 2), count(bucket));
            }
        }
        return histogram;
    }

    @Override
    public String toString() {
        return "count=" + count() + " sum=" + sum() + " p50=" + percentile(50) + " p99=" + percentile(99) + " max="
                + percentile(100);
    }
}
