package io.mpit.core.group;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable ordered set of processes, named by their world ranks. Evenly spaced ranks take constant memory. */
public final class Group {
    /** What {@link #rankOf} returns for a process that is not a member. */
    public static final int ABSENT = -1;

    public static final Group EMPTY = range(0, 0);

    /** How two groups relate. */
    public enum Likeness {
        /** The same members in the same order. */
        IDENTICAL,
        /** The same members in another order. */
        SIMILAR,
        UNEQUAL
    }

    private final int size;
    private final int first;
    private final int stride;

    /** Null when the members are evenly spaced. */
    private final int @Nullable [] members;

    /** Beside {@link #members}: each one's world rank in the high half and its rank in the low half, sorted. */
    private final long @Nullable [] byWorldRank;

    private Group(int first, int stride, int size) {
        this.size = size;
        this.first = size > 0 ? first : 0;
        this.stride = size > 1 ? stride : 1;
        members = null;
        byWorldRank = null;
    }

    private Group(int[] members, long[] byWorldRank) {
        size = members.length;
        first = members[0];
        stride = 0;
        this.members = members;
        this.byWorldRank = byWorldRank;
    }

    /** {@code size} consecutive world ranks. */
    public static Group range(int firstWorldRank, int size) {
        return new Group(firstWorldRank, 1, size);
    }

    public static Group of(int... worldRanks) {
        if (worldRanks.length == 0) return EMPTY;
        int stride = worldRanks.length > 1 ? worldRanks[1] - worldRanks[0] : 1;
        boolean even = stride != 0;
        for (int i = 0; i < worldRanks.length; i++) {
            if (worldRanks[i] < 0) throw new CommException(ErrorClass.RANK, "rank " + worldRanks[i] + " is negative");
            even &= i == 0 || worldRanks[i] - worldRanks[i - 1] == stride;
        }
        if (even) return new Group(worldRanks[0], stride, worldRanks.length);
        long[] sorted = new long[worldRanks.length];
        for (int i = 0; i < sorted.length; i++) sorted[i] = (long) worldRanks[i] << 32 | i;
        Arrays.sort(sorted);
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] >> 32 == sorted[i - 1] >> 32) throw repeated((int) (sorted[i] >> 32));
        }
        return new Group(worldRanks.clone(), sorted);
    }

    public int size() {
        return size;
    }

    /** The world rank of a member. The caller has checked that {@code rank} is one. */
    public int worldRank(int rank) {
        Objects.checkIndex(rank, size);
        return members == null ? first + rank * stride : members[rank];
    }

    /** A process's rank in this group, or {@link #ABSENT}. */
    public int rankOf(int worldRank) {
        int rank = stride == 1 ? worldRank - first : search(worldRank);
        return rank >= 0 && rank < size ? rank : ABSENT;
    }

    private int search(int worldRank) {
        if (byWorldRank == null) return (worldRank - first) % stride == 0 ? (worldRank - first) / stride : ABSENT;
        int at = Arrays.binarySearch(byWorldRank, (long) worldRank << 32);
        if (at < 0) at = -at - 1;
        return at < size && byWorldRank[at] >> 32 == worldRank ? (int) byWorldRank[at] : ABSENT;
    }

    public boolean contains(int worldRank) {
        return rankOf(worldRank) != ABSENT;
    }

    public int[] worldRanks() {
        int[] all = new int[size];
        for (int i = 0; i < size; i++) all[i] = worldRank(i);
        return all;
    }

    /** The rank in {@code other} of this group's member {@code rank}, or {@link #ABSENT}. */
    public int translate(int rank, Group other) {
        return other.rankOf(worldRank(checked(rank)));
    }

    /** The given members, in the given order. */
    public Group include(int... ranks) {
        distinct(ranks);
        int[] chosen = new int[ranks.length];
        for (int i = 0; i < ranks.length; i++) chosen[i] = worldRank(ranks[i]);
        return of(chosen);
    }

    public Group exclude(int... ranks) {
        BitSet kept = distinct(ranks);
        kept.flip(0, size);
        return of(kept.stream().map(this::worldRank).toArray());
    }

    /** Each range is {first, last, stride}. */
    public Group includeRanges(int[][] ranges) {
        return include(expand(ranges));
    }

    public Group excludeRanges(int[][] ranges) {
        return exclude(expand(ranges));
    }

    /** This group's members, then those of the other that are not in it. */
    public Group union(Group other) {
        return of(IntStream.concat(stream(), other.stream().filter(member -> !contains(member)))
                .toArray());
    }

    public Group intersection(Group other) {
        return of(stream().filter(other::contains).toArray());
    }

    public Group difference(Group other) {
        return of(stream().filter(member -> !other.contains(member)).toArray());
    }

    public boolean containsAll(Group other) {
        return other.stream().allMatch(this::contains);
    }

    public Likeness compare(Group other) {
        if (equals(other)) return Likeness.IDENTICAL;
        return size == other.size && containsAll(other) ? Likeness.SIMILAR : Likeness.UNEQUAL;
    }

    private IntStream stream() {
        return IntStream.range(0, size).map(this::worldRank);
    }

    private int[] expand(int[][] ranges) {
        IntStream.Builder ranks = IntStream.builder();
        long total = 0;
        for (int[] range : ranges) {
            if (range.length != 3) throw new CommException(ErrorClass.ARG, "a range is {first, last, stride}");
            long span = (long) range[1] - checked(range[0]);
            if (range[2] == 0 || span * range[2] < 0) {
                throw new CommException(
                        ErrorClass.ARG, "the range " + Arrays.toString(range) + " never reaches its end");
            }
            long count = span / range[2] + 1;
            checked((int) (range[0] + (count - 1) * range[2]));
            total += count;
            if (total > size) throw new CommException(ErrorClass.RANK, "the ranges name a rank twice");
            for (int i = 0; i < count; i++) ranks.add(range[0] + i * range[2]);
        }
        return ranks.build().toArray();
    }

    private BitSet distinct(int[] ranks) {
        BitSet seen = new BitSet();
        for (int rank : ranks) {
            if (seen.get(checked(rank))) throw repeated(rank);
            seen.set(rank);
        }
        return seen;
    }

    private int checked(int rank) {
        if (rank < 0 || rank >= size) {
            throw new CommException(ErrorClass.RANK, "rank " + rank + " is not in a group of " + size);
        }
        return rank;
    }

    private static CommException repeated(int rank) {
        return new CommException(ErrorClass.RANK, "rank " + rank + " is named twice");
    }

    /** Groups are equal when they are {@linkplain Likeness#IDENTICAL identical}. */
    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Group other
                && size == other.size
                && first == other.first
                && stride == other.stride
                && Arrays.equals(members, other.members);
    }

    @Override
    public int hashCode() {
        return ((size * 31 + first) * 31 + stride) * 31 + Arrays.hashCode(members);
    }

    @Override
    public String toString() {
        return members != null ? Arrays.toString(members) : size + " ranks from " + first + " by " + stride;
    }
}
