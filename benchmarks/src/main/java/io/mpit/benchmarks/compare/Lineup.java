package io.mpit.benchmarks.compare;

import io.mpit.benchmarks.peers.AeronPipe;
import io.mpit.benchmarks.peers.BareRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who runs a suite, and by what command.
 *
 * @param root the checkout
 * @param openMpi where Open MPI is installed, if it is
 * @param arguments passed on to every program
 */
record Lineup(Path root, @Nullable Path openMpi, @Nullable Path mpich, List<String> arguments) {
    static final Map<String, String> OPEN_MPI_ENVIRONMENT = Map.of(
            "OMPI_CC",
            "gcc",
            "OMPI_ALLOW_RUN_AS_ROOT",
            "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM",
            "1",
            "UCX_TLS",
            "self,sm");
    private static final String OB1 = "--mca pml ob1 --mca btl self,sm";
    private static final String UCX = "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any";
    private static final String TCP = "--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo";
    private static final String AERON =
            "--add-opens java.base/jdk.internal.misc=ALL-UNNAMED -Dagrona.disable.bounds.checks=true";

    /** mpit comes first. */
    List<Contender> of(Suite suite) throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>();
        // Every jar costs a job time to start, and only Aeron needs any.
        String classes = root.resolve("benchmarks/target/classes") + ":" + root.resolve("examples/target/classes");
        String transport = suite == Suite.TCP ? "--set comm_transports=tcp" : "";
        all.add(java("mpit", suite, transport, classes, suite.mainClass));
        if (suite == Suite.COUNTERS) {
            all.add(java("counters off", suite, "--instrument off", classes, suite.mainClass));
            return all;
        }
        if (openMpi != null) addOpenMpi(all, suite, openMpi);
        // MPICH's waiters never yield, so with more ranks than cores each message takes a time slice.
        if (mpich != null && suite != Suite.TCP && !isCrowded(suite)) all.add(mpich(suite, mpich));
        if (suite == Suite.MESSAGES) {
            all.add(java("Aeron", suite, AERON, System.getProperty("java.class.path"), AeronPipe.class.getName()));
            all.add(java("bare ring", suite, "", classes, BareRing.class.getName()));
        }
        return all;
    }

    private void addOpenMpi(List<Contender> all, Suite suite, Path home) throws IOException, InterruptedException {
        Path program = compile(suite, home, "openmpi", OPEN_MPI_ENVIRONMENT);
        String placing = isCrowded(suite) ? " --oversubscribe --bind-to none --mca mpi_yield_when_idle 1" : "";
        List<String> names = suite == Suite.TCP ? List.of("Open MPI TCP") : List.of("ob1", "UCX");
        Map<String, String> options = Map.of("Open MPI TCP", TCP, "ob1", OB1, "UCX", UCX);
        for (String name : names) {
            List<String> command = launch(suite, options.get(name) + placing, program, home.resolve("bin/mpirun"));
            all.add(new Contender(name, command, OPEN_MPI_ENVIRONMENT));
        }
    }

    private Contender mpich(Suite suite, Path home) throws IOException, InterruptedException {
        Map<String, String> environment =
                Map.of("MPICH_CC", "gcc", "LD_LIBRARY_PATH", home.resolve("lib").toString());
        Path program = compile(suite, home, "mpich", environment);
        String options = "-launcher fork -hosts 127.0.0.1 -iface lo";
        return new Contender("MPICH", launch(suite, options, program, home.resolve("bin/mpiexec")), environment);
    }

    private Contender java(String name, Suite suite, String options, String classPath, String mainClass) {
        // The checkout's own script would first look for changed sources.
        List<String> command = launch(suite, options, mainClass, root.resolve("cli/target/mpit/bin/mpit"), "run");
        return new Contender(name, command, Map.of("CLASSPATH", classPath));
    }

    private List<String> launch(Suite suite, String options, Object program, Object... launcher) {
        List<String> words = new ArrayList<>();
        for (Object word : launcher) words.add(word.toString());
        words.addAll(List.of(("-n " + suite.ranks + " " + options).trim().split(" ")));
        words.add(program.toString());
        words.addAll(arguments.isEmpty() ? suite.arguments : arguments);
        return words;
    }

    private Path compile(Suite suite, Path home, String peer, Map<String, String> environment)
            throws IOException, InterruptedException {
        Path program = Files.createDirectories(root.resolve("benchmarks/target/" + peer))
                .resolve(suite.twin);
        Path source = root.resolve("benchmarks/src/main/c/" + suite.twin + ".c");
        List<String> command = List.of(
                home.resolve("bin/mpicc").toString(),
                "-O2",
                "-pthread",
                "-o",
                program.toString(),
                source.toString(),
                "-lm");
        new Contender(peer + "'s mpicc", command, environment).run();
        return program;
    }

    private static boolean isCrowded(Suite suite) {
        int busyThreads = suite == Suite.THREADS ? 4 * suite.ranks : suite.ranks;
        return busyThreads > Runtime.getRuntime().availableProcessors();
    }
}
