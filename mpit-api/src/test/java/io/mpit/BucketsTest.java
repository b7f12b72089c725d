package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class BucketsTest {
    @Property(seed = "1")
    void aValueLiesInItsBucketAndWithinAnEighthOfItsBound(@ForAll @LongRange(min = 1) long value) {
        int bucket = Buckets.indexOf(value);
        assertThat(value).isGreaterThan(Buckets.upperBound(bucket - 1)).isLessThanOrEqualTo(Buckets.upperBound(bucket));
        assertThat(Buckets.upperBound(bucket) - value).isLessThanOrEqualTo(value / 8);
    }

    @Test
    void everyPowerOfTwoIsAnUpperBound() {
        for (long power = 1; power > 0; power *= 2) {
            assertThat(Buckets.upperBound(Buckets.indexOf(power))).isEqualTo(power);
        }
    }

    @Test
    void theExtremesBecomeAnHdrHistogram() {
        long[] words = new long[Buckets.WORDS];
        words[1 + Buckets.indexOf(-3)]++;
        words[1 + Buckets.indexOf(Long.MAX_VALUE)]++;
        assertThat(new Buckets(words).toHistogram().getTotalCount()).isEqualTo(2);
    }
}
