package io.mpit.examples.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.Tool;
import io.mpit.ToolContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Measures every pvar of one class from {@code Init} to {@code Finalize}, without knowing any name, and prints each
 * one's minimum, mean and maximum over the ranks. {@code --set tool_options=class=timer} chooses the class; by default
 * it is {@code counter}.
 */
public final class VariableSummary implements Tool {
    private static final String ROW = "%-36s %14s %5s %16s %14s %5s  %s";

    private record Sample(int rank, double value, String unit) {}

    private final List<PvarHandle> handles = new ArrayList<>();

    @Override
    public void onInit(ToolContext context) {
        PvarClass wanted = PvarClass.valueOf(
                context.options().getOrDefault("class", "counter").toUpperCase(Locale.ROOT));
        Session session = context.mpit().newSession();
        Snapshot now = context.mpit().snapshot();
        for (Pvar pvar : now.pvars()) {
            boolean oneNumber =
                    pvar.shape() == Pvar.Shape.SCALAR && now.findTotal(pvar).isPresent();
            if (pvar.pvarClass() == wanted && oneNumber) handles.add(session.handle(pvar));
        }
        session.startAll();
    }

    @Override
    public void onFinalize(ToolContext context) {
        // By name, since ranks may list their variables in different orders.
        StringBuilder own = new StringBuilder();
        for (PvarHandle handle : handles) {
            Pvar pvar = handle.pvar();
            own.append(pvar.uniqueName() + " " + handle.readDouble() + " " + pvar.unit() + "\n");
        }
        List<byte[]> all = context.gather(own.toString().getBytes(UTF_8));
        if (context.rank() == 0) print(byName(all));
    }

    private static Map<String, List<Sample>> byName(List<byte[]> ranks) {
        Map<String, List<Sample>> samples = new TreeMap<>();
        for (int rank = 0; rank < ranks.size(); rank++) {
            for (String line : new String(ranks.get(rank), UTF_8).lines().toList()) {
                String[] words = line.split(" ", 3);
                samples.computeIfAbsent(words[0], _ -> new ArrayList<>())
                        .add(new Sample(rank, Double.parseDouble(words[1]), words[2]));
            }
        }
        return samples;
    }

    private static void print(Map<String, List<Sample>> byName) {
        System.out.println(ROW.formatted("VARIABLE", "MIN", "RANK", "MEAN", "MAX", "RANK", "UNIT"));
        byName.forEach((name, samples) -> {
            Sample min = Collections.min(samples, Comparator.comparingDouble(Sample::value));
            Sample max = Collections.max(samples, Comparator.comparingDouble(Sample::value));
            double mean = samples.stream().mapToDouble(Sample::value).sum() / samples.size();
            System.out.println(
                    ROW.formatted(name, plain(min.value), min.rank, plain(mean), plain(max.value), max.rank, min.unit));
        });
    }

    private static String plain(double value) {
        if (!Double.isFinite(value)) return Double.toString(value);
        return BigDecimal.valueOf(value)
                .setScale(2, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
