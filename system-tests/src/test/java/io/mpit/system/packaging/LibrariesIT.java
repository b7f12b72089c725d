package io.mpit.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A separate Maven project that depends on the libraries, through the BOM. */
class LibrariesIT {
    @TempDir
    static Path folder;

    private static Path lib;
    private static MpitCommand mpit;

    @BeforeAll
    static void buildProject() throws IOException {
        install("mpit-parent", Build.root());
        install("mpit-bom", Build.root().resolve("mpit-bom"));
        for (String library : libraries()) install(library, Build.root().resolve(library));
        Path project = folder.resolve("project");
        Path sources = Build.classPathOf(LibrariesIT.class).resolve("io/mpit/system/packaging/project");
        Command.of("cp", "-R", sources, project).run().succeeded();
        Path settings = Files.writeString(folder.resolve("settings.xml"), """
            <settings><mirrors><mirror><id>local</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors></settings>
            """.formatted(
                        Path.of(System.getProperty("test.repository")).toUri()));
        mpit = new MpitCommand(folder);

        mpit.adopt(Command.of(
                        Path.of(System.getProperty("test.maven"), "bin", "mvn"),
                        List.of("-B", "-q", "-s", settings, "-gs", settings),
                        "-Dmaven.repo.local=" + folder.resolve("repository"),
                        "-Dmpit.version=" + Build.version(),
                        List.of(pluginVersion("compiler"), pluginVersion("jar"), pluginVersion("assembly")),
                        List.of("compiler:compile", "jar:jar", "assembly:single")))
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
                .withoutEnv("MAVEN_ARGS")
                .in(project)
                .run()
                .succeeded();
        lib = project.resolve("target/sum-1-lib");
    }

    @Test
    void oneDependencyBringsNoOtherLibraryThanHdrHistogram() throws IOException {
        try (Stream<Path> jars = Files.list(lib)) {
            assertThat(jars.map(jar -> jar.getFileName().toString().replaceFirst("-\\d.*", "")))
                    .isSubsetOf(
                            "sum",
                            "comm-mpi",
                            "comm-core",
                            "comm-transport",
                            "comm-job",
                            "mpit-api",
                            "mpit-impl",
                            "sampler",
                            "HdrHistogram");
        }
    }

    @Test
    void itRunsOnTheClassPath() {
        Command alone = Command.of(
                Build.jdkProgram("java"), "--enable-native-access=ALL-UNNAMED", "-cp", lib + "/*", "org.acme.Sum");

        assertPrints(mpit.adopt(alone), "sum 1, sent 1, in null\n");
        assertPrints(
                mpit.command("run", "-n", 2, "-cp", lib + "/*", "org.acme.Sum"), "sum 3, sent 1, in null\n".repeat(2));
    }

    @Test
    void itRunsOnTheModulePath() {
        List<?> program = List.of("-p", lib, "-m", "org.acme.sum/org.acme.Sum");
        Command alone = Command.of(
                Build.jdkProgram("java"), "--enable-native-access=io.mpit.transport,io.mpit.job,io.mpit.core", program);

        assertPrints(mpit.adopt(alone), "sum 1, sent 1, in io.mpit.mpi\n");
        assertPrints(mpit.command("run", "-n", 2, program), "sum 3, sent 1, in io.mpit.mpi\n".repeat(2));
    }

    @Test
    void everyLibraryHasSourcesAndJavadoc() throws IOException {
        assertThat(libraries()).contains("mpit-api", "comm-mpi");
        for (String library : libraries()) {
            String jar = Build.root()
                    .resolve(library + "/target/" + library + "-" + Build.version())
                    .toString();
            try (JarFile sources = new JarFile(jar + "-sources.jar");
                    JarFile javadoc = new JarFile(jar + "-javadoc.jar")) {
                assertThat(sources.getEntry("module-info.java")).as(library).isNotNull();
                assertThat(javadoc.getEntry("index.html")).as(library).isNotNull();
            }
        }
    }

    private static void assertPrints(Command command, String expected) {
        Result result = command.run().succeeded();
        assertThat(result.out()).isEqualTo(expected);
        assertThat(result.err()).isEmpty();
    }

    private static List<String> libraries() throws IOException {
        return Pattern.compile("<dependency>.*?<artifactId>(.*?)<", Pattern.DOTALL)
                .matcher(Files.readString(Build.root().resolve("mpit-bom/pom.xml")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String pluginVersion(String plugin) throws IOException {
        String after = Files.readString(Build.root().resolve("pom.xml")).split("maven-" + plugin + "-plugin", 2)[1];
        return "-D" + plugin + ".version=" + after.split("</?version>", 3)[1];
    }

    /** What {@code mvn install} does, but into a repository that is not the user's. */
    private static void install(String artifact, Path module) throws IOException {
        Path target = Files.createDirectories(folder.resolve("repository/io/mpit", artifact, Build.version()));
        String name = artifact + "-" + Build.version();
        Files.copy(module.resolve("pom.xml"), target.resolve(name + ".pom"));
        Path jar = module.resolve("target", name + ".jar");
        if (Files.exists(jar)) Files.copy(jar, target.resolve(name + ".jar"));
    }
}
