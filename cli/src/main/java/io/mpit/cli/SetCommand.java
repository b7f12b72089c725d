package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Scope;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code mpit set}. */
@Command(
        name = "set",
        sortOptions = false,
        description = {
            "Changes a control variable of a running job.",
            "Each rank applies the value or refuses it; the exit status is 1 unless all that can be seen applied it.",
            Target.DESCRIPTION
        })
final class SetCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "NAME", description = "A control variable, as 'mpit vars' lists them.")
    @SuppressWarnings("NullAway.Init") // picocli always sets it.
    private String name;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "VALUE",
            description = "Such as 65536, 64k, 50us or full. NAME=VALUE works too.")
    private @Nullable String typed;

    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--object",
            paramLabel = "NAME",
            description = "Only for the communicator or other object with this name or id.")
    private @Nullable String objectName;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "Waits up to this long for a rank that cannot take the value just now.")
    private Duration patience = Duration.ZERO;

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    /** How one rank took it: {@code before} is what it had, unless it refused. */
    private record Outcome(
            WatchedProcess process, String before, @Nullable MpitException refusal) {}

    @Override
    public Integer call() throws IOException {
        String[] words = typed == null ? name.split("=", 2) : new String[] {name, typed};
        if (words.length < 2) throw new IllegalArgumentException("set needs a value for " + name);
        try (Watchlist watchlist = target.open()) {
            WatchedJob job = target.job(watchlist);
            List<WatchedProcess> processes = target.processes(job);
            Cvar cvar = cvar(processes.getFirst().mpit(), words[0]);
            String value = cvar.parse(words[1]);
            // At once, so that ranks differ as briefly as they can and stopped ones cost one deadline in all.
            List<Outcome> outcomes = processes.stream()
                    .gather(Gatherers.mapConcurrent(processes.size(), process -> write(process, cvar.name(), value)))
                    .toList();
            return report(job, cvar, value, outcomes);
        }
    }

    private Cvar cvar(Mpit mpit, String cvarName) {
        if (mpit.catalog().findCvar(cvarName.strip()).isEmpty()) {
            String pvar = VariableNames.find(mpit.catalog(), cvarName).name();
            throw new IllegalArgumentException(pvar + " is a performance variable; only control variables can be set");
        }
        Cvar cvar = mpit.cvar(cvarName.strip());
        if (objectName != null && cvar.binding().equals(Binding.NO_OBJECT)) {
            throw new IllegalArgumentException(cvar.name() + " belongs to the whole process; leave out --object");
        }
        return cvar;
    }

    private Outcome write(WatchedProcess process, String cvarName, String value) {
        try (CvarHandle handle = handle(process.mpit(), cvarName)) {
            String before = handle.readString();
            handle.write(value, patience);
            return new Outcome(process, before, null);
        } catch (MpitException refusal) {
            return new Outcome(process, "", refusal);
        }
    }

    private CvarHandle handle(Mpit mpit, String cvarName) {
        Cvar cvar = mpit.cvar(cvarName);
        if (objectName == null) return mpit.handle(cvar);
        List<MpitObject> objects = VariableNames.objects(mpit.objects(cvar.binding()), objectName);
        if (objects.size() == 1) return mpit.handle(cvar, objects.getFirst());
        String count = objects.isEmpty() ? "no " : "more than one ";
        throw new MpitException(ErrorCode.INVALID, count + cvar.binding() + " is named '" + objectName + "'");
    }

    private int report(WatchedJob job, Cvar cvar, String value, List<Outcome> outcomes) throws IOException {
        List<Integer> refused = outcomes.stream()
                .filter(outcome -> outcome.refusal() != null)
                .map(outcome -> outcome.process().rank())
                .toList();
        MpitException first = outcomes.getFirst().refusal();
        if (json) {
            Json.print(writer -> Json.objects(writer, outcomes, outcome -> write(writer, cvar, value, outcome)));
        } else if (first != null && outcomes.size() == 1) {
            throw first;
        } else {
            Output.print(table(cvar, value, outcomes));
        }
        int applied = outcomes.size() - refused.size();
        boolean mustAgree = cvar.scope() == Scope.ALL_EQ || cvar.scope() == Scope.GROUP_EQ;
        if (!refused.isEmpty()) {
            Failures.say(spec.commandLine(), cvar.name() + " was not set on " + Words.ranks(refused));
        }
        if (mustAgree && applied > 0 && applied < job.size()) {
            Failures.say(
                    spec.commandLine(),
                    cvar.name() + " must be the same on all ranks that work together, and was set on " + applied
                            + " of " + job.size());
        }
        return refused.isEmpty() && !target.missedSome() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static TextTable table(Cvar cvar, String value, List<Outcome> outcomes) {
        TextTable table = new TextTable().right("RANK").left("RESULT");
        for (Outcome outcome : outcomes) {
            MpitException refusal = outcome.refusal();
            table.row(
                    outcome.process().rank(),
                    refusal == null
                            ? "applied: " + cvar.name() + " = " + value + " (was " + outcome.before() + ")"
                            : (refusal.code() == ErrorCode.NOT_ACCESSIBLE ? "no answer: " : "refused: ")
                                    + refusal.getMessage());
        }
        return table;
    }

    private static void write(JsonGenerator json, Cvar cvar, String value, Outcome outcome) throws IOException {
        Json.identify(json, outcome.process());
        json.writeStringField("name", cvar.name());
        MpitException refusal = outcome.refusal();
        json.writeBooleanField("applied", refusal == null);
        if (refusal == null) {
            VariableJson.setting(json, "before", cvar, outcome.before());
            VariableJson.setting(json, "value", cvar, value);
        } else {
            json.writeStringField("error", refusal.code().name());
            json.writeStringField("message", refusal.getMessage());
        }
    }
}
