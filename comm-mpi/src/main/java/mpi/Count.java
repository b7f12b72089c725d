package mpi;

import org.jspecify.annotations.Nullable;

/** A number of elements that may not fit an {@code int}. */
@SuppressWarnings({"rawtypes", "ComparableType"}) // Programs are compiled against the raw Comparable.
public final class Count implements Comparable {
    private long count;

    public Count(long count) {
        this.count = count;
    }

    public long getCount() {
        return count;
    }

    public void setCount(long count) {
        this.count = count;
    }

    @Override
    public int compareTo(Object other) {
        return Long.compare(count, ((Count) other).count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Count that && count == that.count;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(count);
    }
}
