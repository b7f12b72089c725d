package io.mpit.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.job.pmi.PmiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchersTest {
    private static final String SLURM = "SLURM_JOB_ID=7 SLURM_STEP_ID=0 SLURM_JOB_NAME=weather SLURM_STEP_NUM_TASKS=11"
            + " SLURM_LOCALID=0 SLURM_STEP_TASKS_PER_NODE=2(x3),4,1 ";

    @ParameterizedTest
    @CsvSource({"0, 2", "2, 2", "3, 4", "4, 1"})
    void slurmsListOfTasksGivesTheRanksOnThisNode(int node, int expected) {
        Placement placement = place(SLURM + "PMI_FD=9 PMI_RANK=6 PMI_SIZE=11 SLURM_NODEID=" + node);

        assertThat(placement).isEqualTo(new Placement("weather", placement.id(), 6, 11, 0, expected));
    }

    @Test
    void mpirunInsideASlurmJobIsBelievedOverSlurm() {
        String ompi = "PMIX_NAMESPACE=42 OMPI_COMM_WORLD_SIZE=64 OMPI_COMM_WORLD_NODE_RANK=5"
                + " OMPI_COMM_WORLD_LOCAL_RANK=5 OMPI_COMM_WORLD_LOCAL_SIZE=32 ";

        Placement besideMpirun = place(ompi + "PMIX_RANK=5 SLURM_JOB_NAME=weather");
        Placement underItsDaemon = place(SLURM + ompi + "PMIX_RANK=37 SLURM_NODEID=1 SLURM_SRUN_COMM_PORT=4000");

        assertThat(underItsDaemon).isEqualTo(new Placement("weather", besideMpirun.id(), 37, 64, 5, 32));
    }

    @ParameterizedTest
    @CsvSource({
        "SLURM_STEP_NUM_TASKS=4, srun --mpi=pmi2",
        "PMI_SIZE=4, cannot join them",
        "OMPI_COMM_WORLD_SIZE=2, cannot join them",
        "PMI_PORT=localhost:1, -pmi-port",
        "PMI_FD=x, cannot read the launcher's PMI_FD=x",
        "PMI_FD=99999, PMI_FD=99999 is not open"
    })
    void aLauncherThatCannotBeJoinedIsAnErrorAndNoJobOfOne(String variables, String advice) {
        assertThatThrownBy(() -> Launchers.join(parse(variables)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void aBatchScriptThatRunsPlainJavaIsAJobOfOne() {
        try (Job job = Launchers.join(parse("SLURM_JOB_ID=7 SLURM_NTASKS=8"))) {
            job.fence();

            assertThat(job.size()).isEqualTo(1);
        }
    }

    @Property(seed = "1", tries = 200)
    void anyValueSurvivesPmisShortText(@ForAll @Size(max = 3000) byte[] value) throws PmiException {
        List<String> parts = PmiValues.split(value);

        assertThat(parts).allMatch(part -> part.matches("[\\w+.-]{1,900}"));
        assertThat(parts.stream().takeWhile(PmiValues::continues)).hasSize(parts.size() - 1);
        assertThat(PmiValues.join(parts)).isEqualTo(value);
    }

    private static Placement place(String variables) {
        return Launchers.placement(parse(variables), null, "solo");
    }

    private static Map<String, String> parse(String variables) {
        Map<String, String> map = new HashMap<>();
        for (String variable : variables.split(" ", -1)) map.put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
        return map;
    }
}
