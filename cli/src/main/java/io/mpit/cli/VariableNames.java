package io.mpit.cli;

import io.mpit.Catalog;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds variables and objects by the names that people type. */
final class VariableNames {
    private VariableNames() {}

    static String of(Variable variable) {
        return variable instanceof Pvar pvar ? pvar.uniqueName() : variable.name();
    }

    static boolean isPattern(String name) {
        return name.indexOf('*') >= 0;
    }

    /** The variables of these names, in which {@code *} stands for any text. Each name must find one. */
    static List<Variable> find(Catalog catalog, List<String> names) {
        List<Variable> found = new ArrayList<>();
        Set<String> seen = new LinkedHashSet<>();
        for (String name : names) {
            for (Variable variable : isPattern(name) ? matching(catalog, name) : List.of(find(catalog, name))) {
                if (seen.add(variable.getClass().getName() + of(variable))) found.add(variable);
            }
        }
        return found;
    }

    static Variable find(Catalog catalog, String name) {
        return catalog.variable(name.strip());
    }

    /** The objects that have this name or id. */
    static List<MpitObject> objects(List<MpitObject> live, String name) {
        List<MpitObject> named =
                live.stream().filter(object -> object.name().equals(name)).toList();
        return named.isEmpty()
                ? live.stream()
                        .filter(object -> Long.toUnsignedString(object.id()).equals(name))
                        .toList()
                : named;
    }

    /** What to call an object: its name, or its id if it has none. */
    static String of(MpitObject object) {
        return object.name().isEmpty() ? Long.toUnsignedString(object.id()) : object.name();
    }

    private static List<Variable> matching(Catalog catalog, String glob) {
        List<String> pieces = new ArrayList<>();
        for (String piece : glob.strip().toLowerCase(Locale.ROOT).split("\\*+", -1)) pieces.add(Pattern.quote(piece));
        Pattern pattern = Pattern.compile(String.join(".*", pieces));
        List<Variable> matches = new ArrayList<>(catalog.cvars());
        matches.addAll(catalog.pvars());
        matches.removeIf(variable -> !pattern.matcher(of(variable)).matches());
        if (matches.isEmpty()) throw new MpitException(ErrorCode.INVALID_NAME, "no variable matches '" + glob + "'");
        return matches;
    }
}
