package io.mpit.analysis.trace;

import java.util.List;

/**
 * The chain of work that decided how long the job took: it runs back from the last rank to finish, and crosses to the
 * late rank at each wait. Only work on it can shorten the job.
 *
 * @param shares who held the path, largest first
 */
public record CriticalPath(List<Share> shares) {
    /** Time on the path that one rank spent in one region ("" for none). */
    public record Share(int rank, String region, long nanos) {}

    /** Returns the path's length. */
    public long nanos() {
        return shares.stream().mapToLong(Share::nanos).sum();
    }

    /** Returns how long a rank held the path. */
    public long nanos(int rank) {
        return shares.stream()
                .filter(share -> share.rank == rank)
                .mapToLong(Share::nanos)
                .sum();
    }
}
