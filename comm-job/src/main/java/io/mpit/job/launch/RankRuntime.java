package io.mpit.job.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a rank's JVM gets from us.
 *
 * @param jars our own, which come before the user's class path
 * @param libraries others' jars, which come after it so that the user's own versions win
 * @param cache an AOT cache that this JDK made for exactly those jars, if there is one
 */
public record RankRuntime(
        List<Path> jars, List<Path> libraries, @Nullable Path cache) {
    /** The environment variables from which a JVM takes flags. */
    public static final List<String> FLAG_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /**
     * The flags of every rank. The user's flags follow them, and so win. Each access to native memory is a dozen calls
     * deep in the JDK, which the default depth of inlining would leave in the path of a message.
     */
    static final List<String> DEFAULT_FLAGS = List.of("--enable-native-access=ALL-UNNAMED", "-XX:MaxInlineLevel=30");

    /**
     * This collector takes no core from a running rank, and its barriers need no fence. The polls in loops, which the
     * default collector has too, let a profiler or a sibling thread stop a computing thread promptly.
     */
    private static final List<String> COLLECTOR_FLAGS =
            List.of("-XX:+UseParallelGC", "-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000");

    /** A JVM that is given two collectors refuses to start, so ours goes wherever the user may have chosen one. */
    private static final Pattern MAY_CHOOSE_COLLECTOR =
            Pattern.compile("-XX:\\S*(Use\\w+GC\\b|G1|MaxGCPause|AggressiveHeap|Flags=|VMOptionsFile=)|(^|\\s)@");

    /** Flags that are known to leave an AOT cache usable. With some others the JVM refuses to start. */
    private static final List<String> CACHE_SAFE_PREFIXES = List.of(
            "-D",
            "-Xms",
            "-Xmx",
            "-Xss",
            "-Xmn",
            "-ea",
            "-da",
            "-enableassertions",
            "-verbose",
            "-server",
            "-XX:ActiveProcessorCount",
            "-XX:TieredStopAtLevel",
            "-XX:MaxDirectMemory",
            "-XX:MaxRAM",
            "-XX:+UseG1GC",
            "-XX:+UseParallelGC",
            "-XX:+UseSerialGC");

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

    /** @param variables the names of those that the rank gets on top of this process's */
    List<String> cacheFlags(List<String> laterFlags, Set<String> variables) {
        if (cache == null || !Collections.disjoint(variables, FLAG_VARIABLES)) return List.of();
        for (String flag : laterFlags) {
            if (CACHE_SAFE_PREFIXES.stream().noneMatch(flag::startsWith)) return List.of();
        }
        return List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off");
    }

    /** As {@link #cacheFlags}, for the choice of collector. */
    static List<String> collectorFlags(List<String> laterFlags, Set<String> variables) {
        StringJoiner given = new StringJoiner(" ");
        for (String flag : laterFlags) given.add(flag);
        for (String name : FLAG_VARIABLES) given.add(System.getenv().getOrDefault(name, ""));
        boolean chosen = !Collections.disjoint(variables, FLAG_VARIABLES)
                || MAY_CHOOSE_COLLECTOR.matcher(given.toString()).find();
        return chosen ? List.of() : COLLECTOR_FLAGS;
    }

    private static String join(List<Path> paths) {
        StringJoiner joined = new StringJoiner(File.pathSeparator);
        for (Path path : paths) joined.add(path.toString());
        return joined.toString();
    }
}
