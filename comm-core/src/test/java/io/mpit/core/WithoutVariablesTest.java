package io.mpit.core;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.Result;
import java.io.File;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The core needs nothing of {@code mpit-impl}: its message tests pass on the implementation with no variables. */
class WithoutVariablesTest {
    @SuppressWarnings("JUnitMethodInvoked") // The point is to run those very tests, in a JVM with another class path.
    public static void main(String[] arguments) {
        MessageSizesTest messages = new MessageSizesTest();
        for (Memory kind : Memory.values()) {
            messages.arrivesWholeWhetherItsReceiveIsEarlyOrLate(kind);
            messages.goesRoundARingOfRanksAndToItself(kind);
            messages.isCutToAReceiveThatIsTooSmall(kind);
        }
        messages.arrivesWholeWithNoEagerMessagesOrWithOnlyThose();
        try (Mpit mpit = Mpit.open()) {
            System.out.println(mpit.pvars().size() + " pvars");
        }
    }

    @Test
    void messagesArrive() {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("mpit-impl"))
                .collect(joining(File.pathSeparator));
        Result result = Command.of(
                        Build.jdkProgram("java"),
                        "--enable-native-access=ALL-UNNAMED",
                        "-Xmx256m",
                        "-cp",
                        classPath,
                        getClass().getName())
                .run()
                .succeeded();

        assertThat(result.lines()).containsExactly("0 pvars");
        assertThat(result.err()).isEmpty();
    }
}
