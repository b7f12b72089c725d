package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.data.Datatype;
import io.mpit.core.group.Group;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Every rank's colour, key and proposed {@link Charter}, known to all. Ranks are named by their world ranks. */
final class Poll {
    private static final int COLOUR = Charter.WORDS;
    private static final int KEY = COLOUR + 1;
    private static final int WORDS = KEY + 1;

    private final Group voters;
    private final long[] words;

    /** Collective over both groups of the communicator. */
    Poll(Communicator parent, int colour, int key) {
        Collectives everyone = parent.collectives().forCreation();
        voters = everyone.members.local;
        words = new long[voters.size() * WORDS];
        everyone.allGather(Charter.propose(parent, colour, key), WORDS, Datatype.LONG, words, WORDS, Datatype.LONG)
                .run();
    }

    /** The members of a group that have a colour, ordered by key and then as they were. */
    Group select(Group among, int colour) {
        return Group.of(IntStream.of(among.worldRanks())
                .filter(member -> words[start(member) + COLOUR] == colour)
                .boxed()
                .sorted(Comparator.comparingLong(member -> words[start(member) + KEY]))
                .mapToInt(Integer::intValue)
                .toArray());
    }

    Charter charterOf(int worldRank) {
        return Charter.read(words, start(worldRank));
    }

    private int start(int worldRank) {
        return voters.rankOf(worldRank) * WORDS;
    }
}
