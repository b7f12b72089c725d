package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.Operation;
import org.jspecify.annotations.Nullable;

/** What the collectives of one communicator share. The standard lets one thread at a time start them. */
final class Context {
    private static final int OPERATION_BITS = 6;

    /** Set in the tags of the calls that all ranks make in one order. */
    private static final int IN_SEQUENCE = 1 << 30;

    final Communicator communicator;

    /** Tells this communicator's kept plans from those of others; a family's index is added to it. */
    final int hash;

    /** See {@link Tuning}. */
    long tuning = Tuning.current();

    @Nullable
    Neighbours neighbours;

    /** Those of the thread that called last. */
    @Nullable
    Spares spares;

    private final CollectiveVariables.@Nullable Meters[] meters = new CollectiveVariables.Meters[Family.ALL.size()];
    private int begun;

    Context(Communicator communicator) {
        this.communicator = communicator;
        hash = Long.hashCode(communicator.id()) * Family.ALL.size();
    }

    /** Ranks that disagree on what to call next wait, and a tool can say why; they never take each other's data. */
    @SuppressWarnings("EnumOrdinal") // All ranks run one version.
    int nextTag(Operation operation) {
        return IN_SEQUENCE | ((begun++ << OPERATION_BITS | operation.ordinal()) & (IN_SEQUENCE - 1));
    }

    /** The tag of a call that only some ranks make. */
    static int tagApart(int programsTag) {
        return programsTag & (IN_SEQUENCE - 1);
    }

    CollectiveVariables.Meters meters(Family family) {
        CollectiveVariables.Meters found = meters[family.index()];
        if (found == null) {
            found = new CollectiveVariables.Meters(family, communicator.published());
            meters[family.index()] = found;
        }
        return found;
    }
}
