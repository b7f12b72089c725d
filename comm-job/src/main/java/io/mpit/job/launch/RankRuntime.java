package io.mpit.job.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a rank's JVM gets from us.
 *
 * @param jars our own, which come before the user's class path
 * @param libraries others' jars, which come after it so that the user's own versions win
 * @param compileCommands a file that tells the JIT what to inline and what not
 * @param cache an AOT cache that this JDK made for exactly those jars, if there is one
 */
public record RankRuntime(
        List<Path> jars,
        List<Path> libraries,
        Path compileCommands,
        @Nullable Path cache) {
    /** The environment variables from which a JVM takes flags. */
    public static final List<String> FLAG_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /**
     * Each access to native memory is a dozen calls deep in the JDK, which the default depth of inlining would leave in
     * the path of a message.
     */
    private static final List<String> DEFAULT_FLAGS =
            List.of("--enable-native-access=ALL-UNNAMED", "-XX:MaxInlineLevel=30");

    /**
     * This collector takes no core from a running rank, and its barriers need no fence. The polls in loops, which the
     * default collector has too, let a profiler or a sibling thread stop a computing thread promptly.
     */
    private static final List<String> COLLECTOR_FLAGS =
            List.of("-XX:+UseParallelGC", "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000");

    /** What programs and tools compile against. */
    public String classPath() {
        return join(jars) + File.pathSeparator + join(libraries);
    }

    /** The class path of a program that has one of its own. */
    public String classPathAround(String users) {
        return join(jars) + File.pathSeparator + users + File.pathSeparator + join(libraries);
    }

    /** For a program that is a module. Of two modules with one name, the JVM takes the first. */
    List<String> moduleFlags(@Nullable String usersModulePath) {
        return List.of(
                "--module-path=" + (usersModulePath == null ? classPath() : classPathAround(usersModulePath)),
                "--add-modules=io.mpit.mpi,io.mpit.impl,io.mpit.sampler",
                "--enable-native-access=io.mpit.transport,io.mpit.job,io.mpit.core,io.mpit.impl");
    }

    /** The flags that come before the user's, which therefore win. */
    List<String> flags(UserFlags users) {
        List<String> flags = new ArrayList<>(DEFAULT_FLAGS);
        flags.add("-XX:CompileCommandFile=" + compileCommands);
        if (!users.mayChooseCollector()) flags.addAll(COLLECTOR_FLAGS);
        return flags;
    }

    List<String> cacheFlags(UserFlags users) {
        if (cache == null || !users.suitCache()) return List.of();
        return List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off");
    }

    private static String join(List<Path> paths) {
        StringJoiner joined = new StringJoiner(File.pathSeparator);
        for (Path path : paths) joined.add(path.toString());
        return joined.toString();
    }
}
