package io.mpit.analysis.trace;

import io.mpit.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * What a trace lacks. Whatever is made from a trace should show its {@link #warnings}.
 *
 * @param truncatedRanks ranks whose file just stops, as after SIGKILL
 * @param stoppedRanks ranks that ended before {@code Finalize}, with everything up to then recorded
 * @param missingRanks ranks with no file
 */
public record TraceGaps(
        long droppedEvents, List<Integer> truncatedRanks, List<Integer> stoppedRanks, List<Integer> missingRanks) {
    /** Returns a sentence for each kind of gap; none for a complete trace. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (droppedEvents > 0) {
            warnings.add("The trace is incomplete: recording dropped " + Words.plural(droppedEvents, "event") + ".");
        }
        if (!truncatedRanks.isEmpty()) {
            warnings.add("The trace is truncated on " + Words.ranks(truncatedRanks)
                    + " (killed, out of disk space or still running); it was read up to the last whole record.");
        }
        if (!stoppedRanks.isEmpty()) {
            warnings.add("The trace ends before Finalize on " + Words.ranks(stoppedRanks) + ".");
        }
        if (!missingRanks.isEmpty()) {
            warnings.add("The trace is incomplete: there is no file for " + Words.ranks(missingRanks) + ".");
        }
        return warnings;
    }
}
