package io.mpit.cli;

import io.mpit.job.launch.Binding;
import io.mpit.job.launch.Hosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of Open MPI's {@code mpirun}, so that scripts written for it keep working. */
final class MpirunOptions implements LaunchOption {
    private static final String IGNORED = "Ignored, with a notice.";

    /** Adds the other ways in which {@code mpirun} lets its options be written, without crowding the help. */
    static final class Spellings extends PassThrough {
        private static final Map<String, String> OTHERS = Map.of(
                "-n", "--n --np -c -N --npernode -npernode",
                "--timeout", "-timeout",
                "--wdir", "--wd -wd",
                "--hostfile", "--machinefile -machinefile",
                "--oversubscribe",
                        "--allow-run-as-root -allow-run-as-root --use-hwthread-cpus -use-hwthread-cpus -q --quiet");

        @Override
        public CommandSpec transform(CommandSpec run) {
            for (OptionSpec option :
                    Objects.requireNonNull(run.mixins().get("mpirun")).options()) {
                // A second option for a list would drop what the first had collected.
                if (!option.isMultiValue()) {
                    addHidden(run, option, option.longestName().substring(1));
                }
            }
            for (Map.Entry<String, String> other : OTHERS.entrySet()) {
                addHidden(run, run.optionsMap().get(other.getKey()), other.getValue());
            }
            return super.transform(run);
        }

        private static void addHidden(CommandSpec run, @Nullable OptionSpec option, String names) {
            run.addOption(OptionSpec.builder(option)
                    .names(names.split(" ", -1))
                    .hidden(true)
                    .build());
        }
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "-x",
            paramLabel = "NAME[=VALUE]",
            description = "Sets an environment variable for the ranks, which inherit all others. Repeatable.")
    private final List<String> exports = new ArrayList<>();

    @Option(names = "--tag-output", description = "Begins each line of output with its rank.")
    private boolean tagOutput;

    @Option(
            names = "--bind-to",
            paramLabel = "PART",
            description = "Confines each rank to a hwthread, core, l1cache, l2cache, l3cache, numa or socket."
                    + " By default, none: a JVM's compiler and collector need cores too.")
    private String bindTo = "none";

    @Option(names = "--wdir", paramLabel = "DIR", description = "The ranks' working directory.")
    private Path directory = Path.of("");

    @Option(
            names = {"--host", "-host", "-hosts", "-H"},
            paramLabel = "HOST[:SLOTS],...",
            description = "Accepted if it names only this machine.")
    private final List<String> hostLists = new ArrayList<>();

    @Option(names = "--hostfile", paramLabel = "FILE", description = "Accepted if it names only this machine.")
    private @Nullable Path hostFile;

    @Option(
            names = {"--mca", "-mca", "--gmca", "--prtemca"},
            arity = "2",
            paramLabel = "NAME VALUE",
            hideParamSyntax = true,
            description = "Open MPI's eager limits are mapped; the rest is ignored, with a notice.")
    private final List<String> parameters = new ArrayList<>();

    @Option(names = "--oversubscribe", description = "Has no effect: more ranks than cores are always allowed.")
    boolean allowed;

    @Option(names = "--map-by", paramLabel = "POLICY", description = IGNORED)
    private @Nullable String mapBy;

    @Option(names = "--rank-by", paramLabel = "POLICY", description = IGNORED)
    private @Nullable String rankBy;

    @Option(names = "--report-bindings", description = IGNORED)
    private boolean reportBindings;

    @Option(names = "--display-map", description = IGNORED)
    private boolean displayMap;

    private final List<String> ignored = new ArrayList<>();

    boolean tagOutput() {
        return tagOutput;
    }

    Path directory() {
        if (!Files.isDirectory(directory)) throw new IllegalArgumentException("--wdir: " + directory + " is no folder");
        return directory;
    }

    /** Qualifiers such as {@code core:overload-allowed} ask for what is always done. */
    Binding binding() {
        String part = bindTo.split(":", 2)[0].toUpperCase(Locale.ROOT);
        for (Binding binding : Binding.values()) {
            if (binding.name().equals(part.equals("SOCKET") ? "PACKAGE" : part)) return binding;
        }
        throw new IllegalArgumentException("--bind-to takes none, hwthread, core, l1cache, l2cache, l3cache, numa or"
                + " socket, not '" + bindTo + "'");
    }

    /** The values that {@code -x} gives. A name alone asks for what ranks get anyway. */
    Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        for (String export : exports) {
            String[] parts = export.split("=", 2);
            if (parts[0].isEmpty()) throw new IllegalArgumentException("-x takes NAME or NAME=VALUE, not " + export);
            if (parts.length == 2) variables.put(parts[0], parts[1]);
        }
        return variables;
    }

    /** The slots that the host options give this machine, or 0 if they do not say. Other hosts are refused. */
    int slots() throws IOException {
        Hosts hosts = new Hosts();
        for (String list : hostLists) hosts.addList(list);
        if (hostFile != null) hosts.addFile(hostFile);
        return hosts.slots();
    }

    @Override
    public void apply(Launch launch) {
        variables().forEach(launch::setVariable);
        for (int i = 0; i < parameters.size(); i += 2) map(launch, parameters.get(i), parameters.get(i + 1));
        if (mapBy != null) ignored.add("--map-by " + mapBy);
        if (rankBy != null) ignored.add("--rank-by " + rankBy);
        if (reportBindings) ignored.add("--report-bindings");
        if (displayMap) ignored.add("--display-map");
    }

    /** One line for all that had no effect. */
    void noticeIgnored() {
        if (!ignored.isEmpty()) Failures.say(command.commandLine(), "ignoring " + String.join(", ", ignored));
    }

    private void map(Launch launch, String name, String value) {
        switch (name) {
            case "btl_sm_eager_limit", "btl_vader_eager_limit", "btl_tcp_eager_limit" ->
                launch.set("comm_eager_limit", value);
            default -> ignored.add("--mca " + name + " " + value);
        }
    }
}
