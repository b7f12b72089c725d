package io.mpit.benchmarks.tools;

import io.mpit.provider.Counter;
import io.mpit.provider.Kind;
import io.mpit.provider.Metric;
import io.mpit.provider.Published;
import io.mpit.provider.Topic;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.rmi.server.RMIServerSocketFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/** Something to read. As a program, it publishes at a scale, prints its JMX address and waits for its input to end. */
public final class Publisher {
    static final Topic TOPIC = Topic.of("bench", "Variables to measure.");
    static final Kind THING = Kind.of("thing");

    private Publisher() {}

    /** At scale 1 it has about as many values as a rank: 100 variables of the process, and 4 objects with 50 each. */
    static void publish(int scale) {
        declareOwn(100 * scale);
        publishObjects(4 * scale, 50);
    }

    static void declareOwn(int variables) {
        for (int i = 0; i < variables; i++) {
            TOPIC.pvar("own" + i, "A counter of the process.")
                    .counter()
                    .ofProcess()
                    .add(i);
        }
    }

    static void publishObjects(int objects, int variablesEach) {
        List<Metric<Counter>> metrics = IntStream.range(0, variablesEach)
                .mapToObj(i -> TOPIC.pvar("each" + i, "A counter of an object.")
                        .per(THING)
                        .counter())
                .toList();
        for (int i = 0; i < objects; i++) {
            Published thing = THING.publish("thing " + i);
            for (Metric<Counter> metric : metrics) metric.of(thing).add(i);
        }
    }

    /** Starts a JVM like this one. */
    static Process spawn(Class<?> main, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), main.getName());
        builder.command().addAll(List.of(arguments));
        return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    static String firstLine(Process process) throws IOException {
        BufferedReader output = process.inputReader();
        String line = output.readLine();
        if (line == null) throw new IOException("process " + process.pid() + " printed nothing");
        return line;
    }

    public static void main(String[] arguments) throws IOException {
        publish(Integer.parseInt(arguments[0]));
        System.setProperty("java.rmi.server.hostname", "127.0.0.1");
        RMIServerSocketFactory loopback = port -> new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        JMXConnectorServer server = JMXConnectorServerFactory.newJMXConnectorServer(
                new JMXServiceURL("rmi", "127.0.0.1", 0),
                Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, loopback),
                ManagementFactory.getPlatformMBeanServer());
        server.start();
        System.out.println(server.getAddress());
        System.in.readAllBytes();
        server.stop();
    }
}
