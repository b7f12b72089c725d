package io.mpit.exporters.otf2;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * A communicator as OTF2 defines it. One whose members do not form a single known group, as when it is an
 * intercommunicator or a rank's file is missing, is written as if it were the world.
 */
final class Communicator {
    private final int reference;
    private final int worldSize;
    private final Map<Integer, Integer> byWorldRank = new HashMap<>();
    private final SortedMap<Integer, Integer> worldRanks = new TreeMap<>();
    private int size = -1;
    private String name = "";

    Communicator(int reference, int worldSize) {
        this.reference = reference;
        this.worldSize = worldSize;
    }

    void add(int worldRank, int rank, int groupSize) {
        byWorldRank.put(worldRank, rank);
        worldRanks.put(rank, worldRank);
        size = groupSize;
    }

    void rename(String newName) {
        name = newName;
    }

    private boolean isOneGroup() {
        return byWorldRank.size() == size && worldRanks.size() == size;
    }

    int rankOf(int worldRank) {
        return isOneGroup() ? byWorldRank.getOrDefault(worldRank, Definitions.UNDEFINED) : worldRank;
    }

    /** Returns the world ranks of the members, in order. */
    long[] members() {
        return isOneGroup()
                ? worldRanks.values().stream().mapToLong(Integer::longValue).toArray()
                : LongStream.range(0, worldSize).toArray();
    }

    int reference() {
        return reference;
    }

    String name() {
        return name;
    }
}
