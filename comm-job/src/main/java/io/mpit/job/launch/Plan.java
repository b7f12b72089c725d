package io.mpit.job.launch;

import io.mpit.job.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What each rank of a job runs, and what runs beside them. */
public final class Plan {
    private final Program program;
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final List<Function<Placement, List<String>>> flags = new ArrayList<>();
    private final List<Companion> companions = new ArrayList<>();

    public Plan(Program program) {
        this.program = program;
    }

    /** Sets an environment variable for every rank. */
    public void setVariable(String name, String value) {
        variables.put(name, value);
    }

    /** Adds flags to each rank's JVM. The user's own flags win over them. */
    public void addJvmFlags(Function<Placement, List<String>> flagsOfRank) {
        if (!program.isJava()) {
            throw new BadLaunchException("an option needs flags for the ranks' JVMs, and " + program.name()
                    + " is not java; give that option to the 'mpit java' that it runs");
        }
        flags.add(flagsOfRank);
    }

    public void addCompanion(Companion companion) {
        companions.add(companion);
    }

    Program program() {
        return program;
    }

    List<Companion> companions() {
        return companions;
    }

    List<String> command(Placement rank) {
        List<String> added = new ArrayList<>();
        for (Function<Placement, List<String>> source : flags) added.addAll(source.apply(rank));
        return program.command(added, variables.keySet());
    }

    /** The variables that the rank gets on top of this process's. */
    Map<String, String> variables(Placement rank) {
        Map<String, String> all = new LinkedHashMap<>(variables);
        rank.export(all);
        return all;
    }
}
