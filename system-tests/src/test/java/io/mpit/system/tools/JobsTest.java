package io.mpit.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.ErrorCode;
import io.mpit.testing.MpitCommand;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpi.MPI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
    @TempDir
    Path folder;

    @Test
    void theInterfaceOpensAndClosesInAnyOrderWithMpi() {
        assertThat(run(Orders.ALL.size(), List.of("--instrument", "off"), Orders.class))
                .containsExactlyInAnyOrder(
                        "ocIF not_started",
                        "oIcF not_started running",
                        "oIFc not_started running finalized",
                        "IocF running",
                        "IoFc running finalized",
                        "IFoc finalized");
    }

    @Test
    void ranksSeeTheirOwnMessagesAndWaits() {
        assertThat(run(2, List.of(), Watched.class)).containsExactly("passed", "passed");
    }

    @Test
    void errorCodesAreNoErrorClassesOfMpi() throws IllegalAccessException {
        List<Integer> classes = new ArrayList<>();
        for (Field constant : MPI.class.getFields()) {
            if (constant.getName().matches("SUCCESS|ERR_(?!LASTCODE).*")) classes.add(constant.getInt(null));
        }

        assertThat(Stream.of(ErrorCode.values()).map(ErrorCode::value))
                .hasSize(18)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(classes)
                .allMatch(code -> code > 0 && code <= MPI.ERR_LASTCODE);
    }

    /** The programs use AssertJ, so they get the whole class path. */
    private List<String> run(int ranks, List<String> options, Class<?> main) {
        List<String> java = List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"));
        return new MpitCommand(folder)
                .command("run", "-n", ranks, options, java, main.getName(), folder)
                .run()
                .succeeded()
                .lines();
    }
}
