package io.mpit.job.launch;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The JVM flags that a rank gets besides ours. With some of them and some of ours together, a JVM refuses to start. */
final class UserFlags {
    private static final Pattern MAY_CHOOSE_COLLECTOR =
            Pattern.compile("-XX:\\S*(Use\\w+GC\\b|G1|MaxGCPause|AggressiveHeap|Flags=|VMOptionsFile=)|(^|\\s)@");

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

    private final List<String> flags;
    private final boolean someUnseen;

    /** @param addedVariables the names of the environment variables that the rank gets on top of this process's */
    UserFlags(List<String> flags, Set<String> addedVariables) {
        this.flags = flags;
        someUnseen = !Collections.disjoint(addedVariables, RankRuntime.FLAG_VARIABLES);
    }

    boolean mayChooseCollector() {
        StringJoiner given = new StringJoiner(" ");
        for (String flag : flags) given.add(flag);
        for (String name : RankRuntime.FLAG_VARIABLES) given.add(System.getenv().getOrDefault(name, ""));
        return someUnseen || MAY_CHOOSE_COLLECTOR.matcher(given.toString()).find();
    }

    /** Whether all are known to leave an AOT cache usable. */
    boolean suitCache() {
        for (String flag : flags) {
            if (CACHE_SAFE_PREFIXES.stream().noneMatch(flag::startsWith)) return false;
        }
        return !someUnseen;
    }
}
