package io.mpit.core.collective;

/** A place and a size for each rank's share of a buffer. It is filled anew for each call. */
final class Blocks {
    private long[] places = new long[0];
    private long[] sizes = new long[0];
    private boolean listed;
    private long start;
    private long itemBytes;
    private long itemsEach;

    /** So many of the first blocks have one more item. */
    private long longer;

    /** Consecutive blocks of one size. */
    Blocks equal(long place, long bytesEach) {
        return even(place, bytesEach, 1, 0);
    }

    /** Consecutive blocks that share out whole items as evenly as can be. */
    Blocks split(long place, long bytes, long itemBytes, int count) {
        long items = bytes / itemBytes;
        return even(place, itemBytes, items / count, items % count);
    }

    private Blocks even(long place, long itemBytes, long itemsEach, long longer) {
        listed = false;
        start = place;
        this.itemBytes = itemBytes;
        this.itemsEach = itemsEach;
        this.longer = longer;
        return this;
    }

    /** Blocks that the caller will {@link #set} one by one. */
    Blocks list(int count) {
        listed = true;
        if (places.length < count) {
            places = new long[count];
            sizes = new long[count];
        }
        return this;
    }

    void set(int index, long place, long bytes) {
        places[index] = place;
        sizes[index] = bytes;
    }

    boolean isListed() {
        return listed;
    }

    long place(int index) {
        return listed ? places[index] : start + (index * itemsEach + Math.min(index, longer)) * itemBytes;
    }

    long bytes(int index) {
        return listed ? sizes[index] : (index < longer ? itemsEach + 1 : itemsEach) * itemBytes;
    }

    long totalBytes(int count) {
        if (!listed) return place(count) - start;
        long total = 0;
        for (int i = 0; i < count; i++) total += sizes[i];
        return total;
    }
}
