package io.mpit.analysis.profile;

import io.mpit.sampler.profile.Profile;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Buckets of many ranks and intervals, added up. */
final class Percentiles {
    /** Two digits tell apart the bounds of a profile's buckets, of which there are eight to a doubling. */
    private final Histogram histogram = new Histogram(2);

    void add(List<Profile.Bucket> buckets) {
        for (Profile.Bucket bucket : buckets) histogram.recordValueWithCount(bucket.value(), bucket.count());
    }

    long count() {
        return histogram.getTotalCount();
    }

    /** Returns the bound of the bucket that holds a percentile: 65536, where HdrHistogram itself would say 66047. */
    long at(double percentile) {
        return histogram.lowestEquivalentValue(histogram.getValueAtPercentile(percentile));
    }
}
