package io.mpit.job;

import java.util.List;

/**
 * One rank's membership of a job: who it is, and a store through which the ranks find each other.
 *
 * <p>Each rank {@linkplain #put puts} its addresses, all ranks {@linkplain #fence fence}, and from then on any rank
 * may {@linkplain #get get} the values of the peers that it uses. Every method may be called from any thread, is not
 * disturbed by an interrupt, and reports a failure as a {@link JobException}.
 */
public interface Job extends AutoCloseable {
    /**
     * Joins the job of the launcher that started this process. With no launcher, the process is a job of one.
     *
     * @throws JobException if a launcher is present and cannot be joined
     */
    static Job join() {
        return Launchers.join(System.getenv());
    }

    /** Makes a job whose ranks are threads of this JVM, and returns their memberships in rank order. */
    static List<Job> inMemory(String name, int size) {
        return MemoryJob.create(name, JobIds.random(), size);
    }

    /** This process's rank, from 0. */
    int rank();

    /** The number of ranks. */
    int size();

    /** The number of ranks on this machine, or 1 if the launcher does not say. */
    int localSize();

    /** The name by which people know the job. It is any text, and two jobs may share one. */
    String name();

    /** The same on every rank and different for each run: up to 16 lower-case letters and digits. Not a secret. */
    String id();

    /**
     * Publishes a value of any length, which other ranks can get after the next fence.
     *
     * @param key 1 to 32 ASCII letters, digits, dots and underscores; a rank puts each key once
     */
    void put(String key, byte[] value);

    /** Waits until every rank has called this. It fails if a rank has ended or never arrives. */
    void fence();

    /** Fetches what a rank put before an earlier fence. It asks the launcher, so keep the answer. */
    byte[] get(int rank, String key);

    /**
     * Tells the listener of each other rank that has ended, or ends from now on, where the launcher reports that.
     * {@code mpit run} and jobs in memory do; the other launchers end the whole job when a rank fails.
     */
    void onRankEnded(RankEndListener listener);

    /**
     * Tells the launcher that an operation has failed because that rank is gone. A rank that ends without closing its
     * job while others need it has failed, whatever its exit status and however the others handle the error.
     */
    void reportLoss(int rank);

    /**
     * Prints the message on standard error and ends every rank; the launcher exits with the status. It never returns.
     * A job in memory leaves the JVM running: the other ranks hear that this one failed, and the call throws.
     */
    void abort(int status, String message);

    /** Tells the launcher that this rank has finished in good order. It does not wait for the other ranks. */
    @Override
    void close();
}
