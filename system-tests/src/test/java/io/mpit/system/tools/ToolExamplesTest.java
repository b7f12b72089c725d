package io.mpit.system.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.mpit.Binding;
import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Pages;
import io.mpit.examples.provider.TwoPools;
import io.mpit.examples.tools.CallProfile;
import io.mpit.examples.tools.VariableSummary;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Ports;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolExamplesTest {
    private final Path folder;
    private final MpitCommand mpit;

    ToolExamplesTest(@TempDir Path folder) {
        this.folder = folder;
        this.mpit = new MpitCommand(folder);
    }

    private static String classPath(Object... entries) {
        return Stream.of(entries).map(Object::toString).collect(joining(File.pathSeparator));
    }

    @Test
    void twoToolsWatchAProgramThatKnowsOfNeither() throws IOException {
        List<String> tools = List.of("--tool", VariableSummary.class.getName(), "--tool", CallProfile.class.getName());
        String classPath = classPath(Build.classPathOf(Lopsided.class), Build.classPathOf(CallProfile.class));
        List<String> lines = mpit
                .command("run", "-n", 3, tools, "-cp", classPath, Lopsided.class.getName())
                .run()
                .succeeded()
                .lines()
                .stream()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();

        assertThat(lines)
                .contains(
                        "comm_messages_sent 0 0 3 6 2 messages",
                        "comm_messages_received 0 1 3 9 0 messages",
                        "comm_barrier_calls 1 0 1 1 0 calls")
                .noneMatch(line -> line.startsWith("comm_bytes_sent"));
        assertThat(lines)
                .filteredOn(line -> line.contains(" at "))
                .map(line -> line.replaceAll("( [0-9]+\\.[0-9]+){3}", ""))
                .containsExactlyInAnyOrder(
                        "9 send at " + siteOf("world.send"),
                        "2 recv at " + siteOf("    world.recv"),
                        "7 recv at " + siteOf(") world.recv"));
    }

    private static String siteOf(String text) throws IOException {
        String source =
                Files.readString(Build.root().resolve("system-tests/src/test/java/io/mpit/system/tools/Lopsided.java"));
        return "Lopsided.java:"
                + source.substring(0, source.indexOf(text) + 1).lines().count();
    }

    @Test
    void aCProfilerSamplesARankFromASignalHandler() {
        Path agent = folder.resolve("state_profiler.so");
        Command.of(
                        Programs.require("gcc"),
                        List.of("-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o", agent),
                        List.of("-I", Build.distribution().resolve("include")),
                        Build.root().resolve("examples/src/main/c/state_profiler.c"))
                .run()
                .succeeded();

        try (Running job = mpit.run(1, List.of("-agentpath:" + agent), Sampled.class, agent)
                .start()) {
            job.awaitLine("sampled");
            assertThat(Pages.list(mpit.pages()))
                    .as("the profiler has not cost the rank its lock")
                    .anyMatch(page -> page.process().rank() == 0 && page.liveness() != Liveness.DEAD);
            job.closeInput();

            List<String> lines = job.await().succeeded().lines();
            for (String state : List.of("outside none", "waiting_for_message recv")) {
                assertThat(lines)
                        .filteredOn(line -> line.endsWith(state))
                        .map(line -> Integer.parseInt(line.strip().split(" ", 2)[0]))
                        .singleElement()
                        .satisfies(samples -> assertThat(samples).isGreaterThanOrEqualTo(Sampled.SAMPLES));
            }
        }
    }

    @Test
    @SuppressWarnings("BanJNDI") // Our own child, on loopback.
    void twoPoolsAppearInEveryViewWithNoCommModule() throws Exception {
        Path lib = Build.distribution().resolve("lib");
        String classPath =
                classPath(lib.resolve("mpit-api.jar"), lib.resolve("mpit-impl.jar"), lib.resolve("examples.jar"));
        int jmxPort = Ports.free();
        List<String> jmx = Stream.of(
                        "host=127.0.0.1", "port=" + jmxPort, "rmi.port=" + jmxPort, "ssl=false", "authenticate=false")
                .map(setting -> "-Dcom.sun.management.jmxremote." + setting)
                .toList();
        Command program = Command.of(
                Build.jdkProgram("java"),
                jmx,
                "-Djava.rmi.server.hostname=127.0.0.1",
                "-cp",
                classPath,
                TwoPools.class.getName());
        try (Running pools = mpit.adopt(program).start()) {
            pools.awaitLine("pid");
            JMXServiceURL url = new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + jmxPort + "/jmxrmi");
            try (Mpit api = Mpit.attach(Pages.list(mpit.pages()).getFirst().path());
                    JMXConnector connector = JMXConnectorFactory.connect(url)) {
                List<MpitObject> both = api.objects(new Binding("pool"));
                assertThat(both).extracting(MpitObject::name).containsExactly("quick", "slow");

                MBeanServerConnection beans = connector.getMBeanServerConnection();
                ObjectName slow = new ObjectName(
                        "io.mpit:type=Pool,name=slow,id=" + both.getLast().id());
                eventually(() -> beans.setAttribute(slow, new Attribute("pool_threads", 4L)));
                eventually(() -> assertThat(Stream.of("pool_tasks_done", "pool_busy", "pool_tasks_queued")
                                .map(api.snapshot()::readLong))
                        .containsExactly(30L, 4L, 1L));
                assertThat(beans.getAttribute(slow, "pool_busy_peak")).isEqualTo(4L);
            }
            assertThat(mpit.command("get", "--pid", pools.pid(), "--object", "quick", "pool_tasks_done")
                            .run()
                            .succeeded()
                            .lines())
                    .containsExactly("30");
            assertThat(scrape())
                    .containsPattern("mpit_pool_tasks_done_total\\{[^}]*pool=\"quick\"[^}]*} 30")
                    .containsPattern("mpit_pool_busy\\{[^}]*pool=\"slow\"[^}]*} 4");
            pools.closeInput();
            assertThat(pools.await().succeeded().err()).isEmpty();
        }
    }

    private String scrape() throws IOException {
        int port = Ports.free();
        try (Running server = mpit.command("serve", "--port", port).start()) {
            server.awaitErrLine("serving");
            try (InputStream body =
                    URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
                return new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
        }
    }

    private static void eventually(ThrowingRunnable assertions) {
        await().ignoreExceptions().atMost(Duration.ofMinutes(1)).untilAsserted(assertions);
    }
}
