package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.group.Group;
import io.mpit.core.group.Topology;
import org.jspecify.annotations.Nullable;

/** What all ranks of a new communicator must agree on. Any rank can propose it, and that of the first is adopted. */
record Charter(long id, long tuning) {
    /** Its length in a message, where it comes first. */
    static final int WORDS = 2;

    /** This rank's proposal, followed by some further words. */
    static long[] propose(Communicator parent, long... more) {
        long[] words = new long[WORDS + more.length];
        words[0] = parent.endpoint().newCommunicatorId();
        words[1] = Tuning.current();
        System.arraycopy(more, 0, words, WORDS, more.length);
        return words;
    }

    static Charter read(long[] words, int from) {
        return new Charter(words[from], words[from + 1]);
    }

    /** Makes this rank's end of the communicator. */
    Communicator found(Communicator parent, Group group, @Nullable Group remoteGroup, @Nullable Topology topology) {
        Communicator made = parent.endpoint().newCommunicator(id, group, remoteGroup);
        Context context = made.collectives().context;
        context.tuning = tuning;
        if (topology != null) context.neighbours = new Neighbours(topology, made.rank());
        return made;
    }
}
