package io.mpit.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What launchers say in a rank's environment. A launcher that runs inside a Slurm job passes on the variables of its
 * own daemon's task, so Slurm's are believed last.
 */
final class Environment {
    private final Map<String, String> variables;

    Environment(Map<String, String> variables) {
        this.variables = variables;
    }

    boolean has(String name) {
        return variables.containsKey(name);
    }

    @Nullable
    String get(String name) {
        return variables.get(name);
    }

    String text(String name) {
        String value = variables.get(name);
        if (value == null) throw new JobException("the launcher has not set " + name);
        return value;
    }

    int number(String name) {
        return parse(name, text(name));
    }

    Placement underMpitRun() {
        int rank = number(Placement.RANK);
        int size = number(Placement.SIZE);
        return new Placement(text(Placement.JOB_NAME), text(Placement.JOB_ID), rank, size, rank, size);
    }

    /** @param store the name of the launcher's key-value store */
    Placement underPmi(@Nullable String name, String store) {
        return place(name, isSlurmTask() ? slurmStep() : store, number("PMI_RANK"), number("PMI_SIZE"));
    }

    /** For launchers that give the size in the environment; PMIx itself gives it only to a process that joins. */
    Placement underPmix(@Nullable String name) {
        return underPmix(name, number(isSlurmTask() ? "SLURM_STEP_NUM_TASKS" : "OMPI_COMM_WORLD_SIZE"));
    }

    Placement underPmix(@Nullable String name, int size) {
        return place(name, text("PMIX_NAMESPACE"), number("PMIX_RANK"), size);
    }

    /** Whether {@code srun} itself started this process. */
    boolean isSlurmTask() {
        return has("SLURM_STEP_NUM_TASKS") && !has("MPI_LOCALNRANKS") && !has("OMPI_COMM_WORLD_NODE_RANK");
    }

    /** Refuses to be a job of one when this process is one of several that a launcher started. */
    void refuseUnjoinable() {
        if (numberOr("SLURM_STEP_NUM_TASKS", 1) > 1) {
            throw new JobException("srun started " + text("SLURM_STEP_NUM_TASKS")
                    + " tasks and gave them no way to find each other; use srun --mpi=pmi2 or srun --mpi=pmix");
        }
        for (String size : new String[] {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
            if (numberOr(size, 1) > 1) {
                throw new JobException("a launcher started " + text(size) + " ranks (" + size
                        + "), but neither PMI_FD nor PMIX_NAMESPACE has reached this process, so it cannot join them");
            }
        }
    }

    private Placement place(@Nullable String name, String launchersName, int rank, int size) {
        // Launchers' names come round again; Open MPI's random key and srun's port tell such runs apart.
        String salt = isSlurmTask() ? get("SLURM_SRUN_COMM_PORT") : get("OMPI_MCA_orte_precondition_transports");
        String id = JobIds.of(launchersName + " " + salt);
        String jobName = name == null ? variables.getOrDefault("SLURM_JOB_NAME", launchersName) : name;
        if (has("MPI_LOCALNRANKS")) {
            return new Placement(jobName, id, rank, size, number("MPI_LOCALRANKID"), number("MPI_LOCALNRANKS"));
        }
        if (isSlurmTask()) return new Placement(jobName, id, rank, size, number("SLURM_LOCALID"), slurmTasksHere());
        int localRank = numberOr("OMPI_COMM_WORLD_LOCAL_RANK", 0);
        return new Placement(jobName, id, rank, size, localRank, numberOr("OMPI_COMM_WORLD_LOCAL_SIZE", 1));
    }

    private String slurmStep() {
        return text("SLURM_JOB_ID") + "." + text("SLURM_STEP_ID");
    }

    /** Reads this node's count from a list such as {@code 2(x3),1}: three nodes with two tasks, then one with one. */
    private int slurmTasksHere() {
        String name = "SLURM_STEP_TASKS_PER_NODE";
        int nodesBefore = number("SLURM_NODEID");
        for (String run : text(name).split(",", -1)) {
            int repeat = run.endsWith(")") ? run.indexOf("(x") : -1;
            nodesBefore -= repeat < 0 ? 1 : parse(name, run.substring(repeat + 2, run.length() - 1));
            if (nodesBefore < 0) return parse(name, repeat < 0 ? run : run.substring(0, repeat));
        }
        throw new JobException(name + "=" + text(name) + " has no count for node " + text("SLURM_NODEID"));
    }

    private int numberOr(String name, int otherwise) {
        return has(name) ? number(name) : otherwise;
    }

    private int parse(String name, String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            throw new JobException("cannot read the launcher's " + name + "=" + text(name), e);
        }
    }
}
