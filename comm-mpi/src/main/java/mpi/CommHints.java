package mpi;

import io.mpit.core.Communicator;
import io.mpit.core.Hint;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Translates between info entries and the hints of a communicator. */
final class CommHints {
    private CommHints() {}

    /** The hints among some entries. */
    static Map<Hint, Boolean> parse(Map<String, String> entries) {
        Map<Hint, Boolean> hints = new EnumMap<>(Hint.class);
        for (Hint hint : Hint.values()) {
            String value = entries.get(hint.key());
            if (value == null) continue;
            boolean promised = value.strip().equalsIgnoreCase("true");
            if (!promised && !value.strip().equalsIgnoreCase("false")) {
                throw new CommException(ErrorClass.INFO_VALUE, hint.key() + " is '" + value + "', not true or false");
            }
            hints.put(hint, promised);
        }
        return hints;
    }

    static void apply(Map<Hint, Boolean> hints, Communicator communicator) {
        for (Map.Entry<Hint, Boolean> entry : hints.entrySet()) {
            boolean promised = entry.getValue();
            if (communicator.hint(entry.getKey()) != promised) communicator.setHint(entry.getKey(), promised);
        }
    }

    static Map<Hint, Boolean> inForce(Communicator communicator) {
        Map<Hint, Boolean> hints = new EnumMap<>(Hint.class);
        for (Hint hint : Hint.values()) hints.put(hint, communicator.hint(hint));
        return hints;
    }

    static Map<String, String> describe(Communicator communicator) {
        Map<String, String> entries = new LinkedHashMap<>();
        for (Hint hint : Hint.values()) entries.put(hint.key(), Boolean.toString(communicator.hint(hint)));
        return entries;
    }
}
