package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.ErrorCode;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Snapshot;
import io.mpit.Value;
import io.mpit.Variable;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code mpit get}. */
@Command(
        name = "get",
        sortOptions = false,
        description = {
            "Reads variables of a job that is running, stopped or dead.",
            "Values are totals since the process began. One variable of one process is printed bare.",
            Target.DESCRIPTION
        })
final class GetCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "NAME",
            description = "Variables, as 'mpit vars' lists them. A * stands for any text: 'comm_wait*'.")
    private final List<String> names = new ArrayList<>();

    @Mixin
    private final Target target = new Target();

    @Option(names = "--each", description = "Gives the value of each communicator, peer or other object.")
    private boolean each;

    @Option(names = "--object", paramLabel = "NAME", description = "Gives that of the object with this name or id.")
    private @Nullable String objectName;

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    private final List<Reading> readings = new ArrayList<>();
    private final Set<String> unmeasured = new TreeSet<>();

    /** A pvar has a {@code value}; a cvar only its text. */
    private record Reading(
            WatchedProcess process,
            Variable variable,
            @Nullable MpitObject object,
            String text,
            @Nullable Value value) {}

    @Override
    public Integer call() throws IOException {
        try (Watchlist watchlist = target.open()) {
            WatchedJob job = target.job(watchlist);
            List<WatchedProcess> processes = target.processes(job);
            boolean whole = readAll(processes) && !target.missedSome();
            if (objectName != null && readings.isEmpty()) {
                throw new IllegalArgumentException(
                        "no object named '" + objectName + "' has such a variable; --each lists them");
            }
            // Whether the value is bare depends on the call, not on how many ranks happen to be in sight.
            boolean oneProcess = processes.size() == 1 && (job.size() == 1 || target.namesOneProcess());
            print(job, oneProcess);
            if (!unmeasured.isEmpty()) {
                Failures.say(
                        spec.commandLine(),
                        "nothing is recorded in " + String.join(", ", unmeasured) + " unless a tool has started it, or"
                                + " after: " + Installation.commandName() + " set instrument full");
            }
            return whole ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    /** One rank that is still starting, or whose page is damaged, does not hide the others. */
    private boolean readAll(List<WatchedProcess> processes) {
        List<String> complaints = new ArrayList<>();
        MpitException first = null;
        for (WatchedProcess process : processes) {
            try {
                read(process);
            } catch (MpitException failure) {
                if (first == null) first = failure;
                complaints.add("rank " + process.rank() + ": " + failure.getMessage());
            }
        }
        if (first != null && complaints.size() == processes.size()) throw first;
        for (String complaint : complaints) Failures.say(spec.commandLine(), complaint);
        return complaints.isEmpty();
    }

    private void read(WatchedProcess process) {
        Mpit mpit = process.mpit();
        Snapshot snapshot = mpit.snapshot();
        for (Variable variable : VariableNames.find(snapshot.catalog(), names)) {
            if (!mpit.isActive(variable)) {
                if (!names.contains(VariableNames.of(variable))) continue;
                throw new MpitException(ErrorCode.NOT_ACCESSIBLE, variable.name() + " has been withdrawn");
            }
            boolean bound = !variable.binding().equals(Binding.NO_OBJECT);
            boolean hasTotal =
                    !(variable instanceof Pvar pvar) || snapshot.findTotal(pvar).isPresent();
            if (objectName == null && (!bound || (!each && hasTotal))) {
                readings.add(read(process, snapshot, variable, null));
            } else if (bound) {
                List<MpitObject> live = snapshot.objects(variable.binding());
                for (MpitObject object : objectName == null ? live : VariableNames.objects(live, objectName)) {
                    readings.add(read(process, snapshot, variable, object));
                }
            }
        }
    }

    private Reading read(WatchedProcess process, Snapshot snapshot, Variable variable, @Nullable MpitObject object) {
        if (variable instanceof Pvar pvar) {
            Value value = object == null ? snapshot.total(pvar) : snapshot.value(pvar, object);
            boolean empty = pvar.isCostly() && pvar.shape() != Pvar.Shape.ARRAY && value.asDouble() == 0;
            if (empty && names.contains(pvar.name()) && !measuresAll(process.mpit())) unmeasured.add(pvar.name());
            return new Reading(process, pvar, object, value.toString(), value);
        }
        Mpit mpit = process.mpit();
        try (CvarHandle handle = object == null ? mpit.handle((Cvar) variable) : mpit.handle((Cvar) variable, object)) {
            return new Reading(process, variable, object, handle.readString(), null);
        }
    }

    private static boolean measuresAll(Mpit mpit) {
        try (CvarHandle level = mpit.handle(mpit.cvar("instrument"))) {
            return level.readString().equals("full");
        }
    }

    private void print(WatchedJob job, boolean oneProcess) throws IOException {
        boolean oneName = names.size() == 1 && !VariableNames.isPattern(names.getFirst()) && !each;
        if (json) {
            Json.print(writer -> Json.objects(writer, readings, reading -> write(writer, job, reading)));
        } else if (oneProcess && oneName && readings.size() == 1) {
            Output.print(Words.printable(readings.getFirst().text()) + "\n");
        } else {
            Output.print(table());
        }
    }

    private TextTable table() {
        boolean anyObject = false;
        for (Reading reading : readings) anyObject |= reading.object() != null;
        TextTable table = new TextTable().right("RANK").left("NAME");
        if (anyObject) table.left("OBJECT");
        table.left("VALUE");
        for (Reading reading : readings) {
            List<Object> cells =
                    new ArrayList<>(List.of(reading.process().rank(), VariableNames.of(reading.variable())));
            MpitObject object = reading.object();
            if (anyObject) cells.add(object == null ? "-" : VariableNames.of(object));
            Value value = reading.value();
            cells.add(value != null && value.pvar().shape() == Pvar.Shape.ARRAY ? shortened(value) : reading.text());
            table.row(cells.toArray());
        }
        return table;
    }

    /** An array over thread slots is mostly unused ones, so a run at the end is written once. */
    private static String shortened(Value array) {
        long[] words = array.asLongs();
        int run = 1;
        while (run < words.length && words[words.length - 1 - run] == words[words.length - 1]) run++;
        if (run < 4) return array.toString();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i <= words.length - run; i++) text.append(array.text(i)).append(' ');
        return text + "(x" + run + ")";
    }

    private static void write(JsonGenerator json, WatchedJob job, Reading reading) throws IOException {
        json.writeStringField("job", job.name());
        Json.identify(json, reading.process());
        json.writeStringField("name", VariableNames.of(reading.variable()));
        MpitObject object = reading.object();
        if (object != null) json.writeStringField("object", VariableNames.of(object));
        json.writeStringField("unit", reading.variable().unit().name());
        Value value = reading.value();
        if (value == null) {
            VariableJson.setting(json, "value", (Cvar) reading.variable(), reading.text());
        } else {
            VariableJson.measurement(json, "value", value);
        }
    }
}
