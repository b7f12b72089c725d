package io.mpit.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rank's place in its job, as in {@link Job}.
 *
 * @param localRank its number among the job's ranks on this machine
 */
public record Placement(String name, String id, int rank, int size, int localRank, int localSize) {
    /** The environment variable that holds the job's name. */
    static final String JOB_NAME = "_MPIT_JOB";

    /** The environment variable that holds the job's id. */
    static final String JOB_ID = "_MPIT_JOB_ID";

    /** The environment variable that holds the rank. */
    public static final String RANK = "_MPIT_RANK";

    /** The environment variable that holds the number of ranks. */
    public static final String SIZE = "_MPIT_SIZE";

    public Placement {
        if (rank < 0 || rank >= size) {
            throw new JobException("the launcher gave this process rank " + rank + " in a job of " + size);
        }
    }

    /**
     * The place that the launcher has given this process. It does not join the job.
     *
     * @param name the job's name, or null to take the launcher's
     * @param soloName its name if there is no launcher either
     * @throws JobException if a launcher is present and cannot be joined
     */
    public static Placement ofThisProcess(@Nullable String name, String soloName) {
        return Launchers.placement(System.getenv(), name, soloName);
    }

    /** Sets the variables by which a rank knows its place, and those that scripts for Open MPI read. */
    public void export(Map<String, String> environment) {
        environment.put(JOB_NAME, name);
        environment.put(JOB_ID, id);
        environment.put(RANK, Integer.toString(rank));
        environment.put(SIZE, Integer.toString(size));
        environment.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
        environment.put("OMPI_COMM_WORLD_SIZE", Integer.toString(size));
        environment.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(localRank));
        environment.put("OMPI_COMM_WORLD_LOCAL_SIZE", Integer.toString(localSize));
        environment.put("OMPI_UNIVERSE_SIZE", Integer.toString(size));
    }
}
