package io.mpit.cli;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.Enumeration;
import io.mpit.Mpit;
import io.mpit.Pvar;
import io.mpit.Variable;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mpit vars}. */
@Command(
        name = "vars",
        sortOptions = false,
        description = {
            "Lists the variables, with their descriptions.",
            "It needs no job. With a target, it lists that process's own variables and present settings."
        })
final class VarsCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Only these. A * stands for any text: 'comm_wait*'.")
    private final List<String> names = new ArrayList<>();

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (target.isGiven()) {
            try (Watchlist watchlist = target.open()) {
                Mpit mpit = target.processes(target.job(watchlist)).getFirst().mpit();
                list(mpit.catalog(), mpit);
            }
        } else {
            list(Mpit.declarations(), null);
        }
        return ExitCode.OK;
    }

    private void list(Catalog catalog, @Nullable Mpit process) throws IOException {
        List<Variable> variables = VariableNames.find(catalog, names.isEmpty() ? List.of("*") : names);
        if (process != null) variables.removeIf(variable -> !process.isActive(variable));
        variables.sort(Comparator.comparing(Variable::category));
        if (json) {
            Json.print(writer -> Json.objects(writer, variables, variable -> {
                VariableJson.declaration(writer, variable);
                if (process != null && variable instanceof Cvar cvar) {
                    VariableJson.setting(writer, "value", cvar, valueOf(cvar, process));
                }
            }));
            return;
        }
        StringBuilder text = new StringBuilder();
        String category = "";
        for (Variable variable : variables) {
            if (!variable.category().equals(category)) {
                category = variable.category();
                text.append(text.isEmpty() ? "" : "\n");
                text.append(Words.printable(
                                category + ": " + catalog.category(category).description()) + "\n");
            }
            text.append("  " + Words.printable(heading(variable, process)) + "\n");
            text.append("      " + Words.printable(variable.description()) + "\n");
        }
        Output.print(text);
    }

    private static String heading(Variable variable, @Nullable Mpit process) {
        List<String> facts = new ArrayList<>();
        String value = "";
        switch (variable) {
            case Pvar pvar -> {
                facts.add("pvar");
                if (pvar.shape() != Pvar.Shape.HISTOGRAM) facts.add(VariableJson.word(pvar.pvarClass()));
                if (pvar.shape() != Pvar.Shape.SCALAR) facts.add(VariableJson.word(pvar.shape()));
                if (pvar.isCostly()) facts.add("costly");
            }
            case Cvar cvar -> {
                String now = process == null ? cvar.defaultValue() : valueOf(cvar, process);
                value = " = " + quoted(cvar, now);
                facts.add("cvar");
                facts.add(choices(cvar));
                if (!now.equals(cvar.defaultValue())) facts.add("default " + quoted(cvar, cvar.defaultValue()));
                facts.add("scope " + VariableJson.word(cvar.scope()));
            }
        }
        if (!variable.unit().name().isEmpty()) facts.add(variable.unit().name());
        if (!variable.binding().equals(Binding.NO_OBJECT)) facts.add("per " + variable.binding());
        facts.add(VariableJson.word(variable.verbosity()));
        return VariableNames.of(variable) + value + "  (" + String.join(", ", facts) + ")";
    }

    private static String choices(Cvar cvar) {
        Enumeration items = cvar.enumeration();
        return items == null
                ? VariableJson.word(cvar.type())
                : items.items().stream().map(Enumeration.Item::name).collect(Collectors.joining("|"));
    }

    private static String quoted(Cvar cvar, String value) {
        return cvar.type() == Cvar.Type.STRING ? '"' + value + '"' : value;
    }

    private static String valueOf(Cvar cvar, Mpit process) {
        try (CvarHandle handle = process.handle(cvar)) {
            return handle.readString();
        }
    }
}
