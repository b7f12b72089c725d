package io.mpit.cli;

import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.job.Placement;
import io.mpit.job.launch.Companion;
import io.mpit.job.launch.Plan;
import io.mpit.job.launch.Program;
import io.mpit.provider.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A job that is about to start, as the options of {@code run} and {@code java} shape it. */
final class Launch {
    private static final String PROPERTY_PREFIX = "mpit.";
    private static final String TOOLS = "tools";
    private static final String PAGES_VARIABLE = "MPIT_DIR";

    private final Program program;
    private final Plan plan;
    private final Placement placement;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final Set<String> tools = new LinkedHashSet<>();
    private boolean usersDeclarationsLoaded;

    Launch(Program program, Placement placement) {
        this.program = program;
        this.placement = placement;
        plan = new Plan(program);
    }

    /**
     * The job's name, id and size, and the first rank that this process starts: 0 for {@code run}, and the only one
     * for {@code java}. What is to be done once for a job belongs with rank 0.
     */
    Placement placement() {
        return placement;
    }

    /** Sets a cvar on every rank. A name or a value that the declarations do not allow is a wrong call. */
    void set(String name, String value) {
        Cvar cvar = withUsersDeclarations(() -> Settings.check(name, value));
        if (cvar.name().equals(TOOLS)) {
            addTools(value);
        } else {
            setVariable(cvar.environmentName(), value);
        }
    }

    /** Loads an {@code io.mpit.Tool} in every rank, or several whose names are separated by commas. */
    void addTools(String classNames) {
        for (String name : classNames.split(",", -1)) {
            if (!name.isBlank() && tools.add(name.strip())) program.requireTool(name.strip());
        }
    }

    /** Sets an environment variable on every rank. */
    void setVariable(String name, String value) {
        environment.put(name, value);
        plan.setVariable(name, value);
    }

    /** Adds flags to each rank's JVM. The user's own flags win over them. */
    void addJvmFlags(Function<Placement, List<String>> flagsOfRank) {
        plan.addJvmFlags(flagsOfRank);
    }

    /** Runs something beside the ranks, once on each machine. */
    void addCompanion(Companion companion) {
        plan.addCompanion(companion);
    }

    /** Checks every setting that the ranks will see, so that a mistake is told once and before they start. */
    Plan finish() {
        addTools(environment.getOrDefault("MPIT_TOOLS", ""));
        for (Map.Entry<String, String> property : program.properties().entrySet()) {
            if (property.getKey().startsWith(PROPERTY_PREFIX)) {
                set(property.getKey().substring(PROPERTY_PREFIX.length()), property.getValue());
            }
        }
        // The property would win over the whole list.
        program.removeProperty(PROPERTY_PREFIX + TOOLS);
        if (!tools.isEmpty()) setVariable("MPIT_TOOLS", String.join(",", tools));
        shareFolderOfPages();
        return withUsersDeclarations(() -> {
            Settings.check(environment);
            return plan;
        });
    }

    /** This process reads and clears the ranks' pages, and they may have another working directory. */
    private void shareFolderOfPages() {
        String own = System.getenv().getOrDefault(PAGES_VARIABLE, "");
        if (!own.equals(environment.getOrDefault(PAGES_VARIABLE, ""))) {
            throw new IllegalArgumentException(
                    "the launcher needs " + PAGES_VARIABLE + " too, so set it before the command and not with -x");
        }
        if (own.isBlank()) return;
        setVariable(PAGES_VARIABLE, Path.of(own).toAbsolutePath().toString());
    }

    /** The user's libraries and tools may declare cvars too. Their code is run here only if a name is not ours. */
    private <T> T withUsersDeclarations(Supplier<T> check) {
        try {
            return check.get();
        } catch (MpitException e) {
            if (e.code() != ErrorCode.INVALID_NAME || usersDeclarationsLoaded) throw e;
            usersDeclarationsLoaded = true;
            program.loadDeclarations(tools);
            return check.get();
        }
    }
}
