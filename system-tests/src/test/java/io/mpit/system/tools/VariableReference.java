package io.mpit.system.tools;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Category;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.Mpit;
import io.mpit.Pvar;
import io.mpit.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints {@code docs/variables.md}. It runs in a JVM of its own, where no test has declared anything. */
public final class VariableReference {
    private static final String HEAD = """
            # Variables

            <!-- Generated from the declarations by: mvn test -pl system-tests -am -Dtest=ReferencesTest -Dupdate -->

            Everything that a rank publishes, by category. `mpit vars` lists the same variables.

            - A **setting** (cvar) is given as `--set name=value`, `-Dmpit.name=value` or `MPIT_NAME=value`. One that is not
              `readonly` can also be changed in a running job, with `mpit set`. Sizes are typed as `65536`, `64k` or `64 KiB`,
              and durations as `50us`, `20ms` or `1.5s`.
            - A **measurement** (pvar) that is `costly` rests until a tool starts it, or `instrument` is `full`. One that is
              `polled` reaches readers in other processes about three times a second.
            - **Per** names the kind of object that has a value of its own. Read without an object, it gives the process's total.
            """;

    private final StringBuilder page = new StringBuilder(HEAD);
    private final Map<String, Enumeration> enumerations = new TreeMap<>();

    private VariableReference() {}

    public static void main(String[] arguments) {
        System.out.print(new VariableReference().of(Mpit.declarations()));
    }

    private String of(Catalog catalog) {
        List<Category> categories =
                catalog.categories().stream().sorted(comparing(Category::name)).toList();
        table("Category | About", categories, Category::name, category -> List.of(category.description()));
        for (Category category : categories) {
            page.append("\n## ").append(category.name()).append('\n');
            table("Setting | Default | Values | Scope | Per | Meaning", category.cvars(), Cvar::name, this::cells);
            table("Measurement | Class | Unit | Per | Meaning", category.pvars(), Pvar::uniqueName, this::cells);
            table("Event | Fields | Meaning", category.events(), EventType::name, this::cells);
            List<Table> tables = catalog.tables().stream()
                    .filter(table -> table.category().equals(category.name()))
                    .toList();
            table("Table | Columns | Meaning", tables, Table::name, this::cells);
        }
        page.append("\n## Named values\n");
        table("Enumeration | Items", List.copyOf(enumerations.values()), Enumeration::name, all -> List.of(items(all)));
        return page.toString();
    }

    private <T> void table(String heading, List<T> rows, Function<T, String> name, Function<T, List<String>> cells) {
        if (rows.isEmpty()) return;
        page.append("\n| " + heading + " |\n|" + heading.replaceAll("[^|]+", "---") + "|\n");
        for (T row : rows.stream().sorted(comparing(name)).toList()) {
            Stream<String> escaped = cells.apply(row).stream()
                    .map(cell -> cell.replace("|", "\\|").replace("<", "&lt;"));
            page.append("| `" + name.apply(row) + "` | " + escaped.collect(joining(" | ")) + " |\n");
        }
    }

    private List<String> cells(Cvar cvar) {
        String initial = cvar.defaultValue().isEmpty() ? "" : "`" + typed(cvar, cvar.defaultValue()) + "`";
        return List.of(initial, values(cvar), word(cvar.scope()), per(cvar.binding()), cvar.description());
    }

    private static String values(Cvar cvar) {
        if (cvar.enumeration() != null) return items(cvar.enumeration());
        if (cvar.type() == Cvar.Type.STRING) return "text";
        String range = word(cvar.type()) + " from " + typed(cvar, cvar.minimum().toString());
        return cvar.maximum().equals(Long.MAX_VALUE)
                ? range
                : range + " to " + typed(cvar, cvar.maximum().toString());
    }

    /** A value with the largest suffix that leaves it whole. */
    private static String typed(Cvar cvar, String plain) {
        boolean size = cvar.type() == Cvar.Type.SIZE;
        if ((!size && cvar.type() != Cvar.Type.DURATION) || plain.equals("0")) return plain;
        List<String> suffixes = size ? List.of("", "k", "m", "g", "t") : List.of("ns", "us", "ms", "s");
        long value = Long.parseLong(plain);
        int step = size ? 1024 : 1000;
        int suffix = 0;
        for (; value % step == 0 && suffix < suffixes.size() - 1; suffix++) value /= step;
        return value + suffixes.get(suffix);
    }

    private List<String> cells(Pvar pvar) {
        String sort = pvar.shape() == Pvar.Shape.HISTOGRAM ? "histogram" : word(pvar.pvarClass());
        if (pvar.shape() == Pvar.Shape.ARRAY) sort += " array";
        if (pvar.isCostly()) sort += ", costly";
        if (pvar.flags().contains(Pvar.Flag.POLLED)) sort += ", polled";
        String unit = pvar.enumeration() == null ? pvar.unit().name() : named(pvar.enumeration());
        return List.of(sort, unit, per(pvar.binding()), pvar.description());
    }

    private List<String> cells(EventType event) {
        return List.of(fields(event.fields()), event.description());
    }

    private List<String> cells(Table table) {
        return List.of(fields(table.columns()), table.description());
    }

    private String fields(List<Field> fields) {
        return fields.stream()
                .map(field ->
                        field.name() + (field.enumeration() == null ? "" : " (" + named(field.enumeration()) + ")"))
                .collect(joining(", "));
    }

    private String named(Enumeration enumeration) {
        enumerations.put(enumeration.name(), enumeration);
        return "`" + enumeration.name() + "`";
    }

    private static String items(Enumeration enumeration) {
        return enumeration.items().stream().map(Enumeration.Item::name).collect(joining(", "));
    }

    private static String per(Binding binding) {
        return binding.equals(Binding.NO_OBJECT) ? "" : binding.name();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
