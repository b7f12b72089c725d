package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConstantsTest {
    @Test
    void theStandardsConstantsAreAllThere() {
        assertThat(Verbosity.values())
                .extracting(Enum::name)
                .containsExactlyElementsOf(Stream.of("USER", "TUNER", "MPIDEV")
                        .flatMap(who -> Stream.of("BASIC", "DETAIL", "ALL").map(detail -> who + "_" + detail))
                        .toList());
        assertThat(Stream.of(Binding.class.getFields()).map(java.lang.reflect.Field::getName))
                .contains(
                        "NO_OBJECT",
                        "COMMUNICATOR",
                        "DATATYPE",
                        "ERRHANDLER",
                        "FILE",
                        "GROUP",
                        "OP",
                        "REQUEST",
                        "WIN",
                        "MESSAGE",
                        "INFO",
                        "SESSION");
        assertThat(ValueType.values()).hasSize(11);
        assertThat(PvarClass.values()).hasSize(10);
        assertThat(Scope.values())
                .hasSize(7)
                .filteredOn(scope -> !scope.isWritable())
                .containsExactly(Scope.CONSTANT, Scope.READONLY);
        assertThat(CallbackSafety.values())
                .extracting(Enum::name)
                .containsExactly("NONE", "MPI_RESTRICTED", "THREAD_SAFE", "ASYNC_SIGNAL_SAFE");
    }
}
