package io.mpit.exporters.otf2;

import io.mpit.analysis.trace.Message;
import io.mpit.analysis.trace.TraceListener;
import io.mpit.analysis.trace.TraceThread;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a first reading must find out before any event can be written. */
final class Survey implements TraceListener {
    private final int worldSize;
    private final Map<Long, Communicator> communicators = new LinkedHashMap<>();

    /** A bit for each message of which one side has been seen, 64 sequence numbers to an entry. */
    private final Map<Message.Id, Long> halves = new HashMap<>();

    Survey(int worldSize) {
        this.worldSize = worldSize;
    }

    @Override
    public void communicatorMade(TraceThread thread, long communicator, int size, int member) {
        communicator(communicator).add(thread.rank(), member, size);
    }

    @Override
    public void communicatorNamed(long communicator, String name) {
        communicator(communicator).rename(name);
    }

    @Override
    public void sendPosted(TraceThread thread, long nanos, Message message) {
        toggle(message.id());
    }

    @Override
    public void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {
        toggle(message.id());
    }

    private void toggle(Message.Id id) {
        halves.merge(entryOf(id), 1L << id.sequence(), (bits, bit) -> bits.equals(bit) ? null : bits ^ bit);
    }

    /** OTF2's readers pair sends with receives by their order, so one lone side would shift every later pair. */
    boolean hasBothSides(Message.Id id) {
        return halves.isEmpty() || (halves.getOrDefault(entryOf(id), 0L) & (1L << id.sequence())) == 0;
    }

    private static Message.Id entryOf(Message.Id id) {
        return id.withSequence(Math.floorDiv(id.sequence(), Long.SIZE));
    }

    Communicator communicator(long id) {
        return communicators.computeIfAbsent(id, _ -> new Communicator(communicators.size(), worldSize));
    }

    Iterable<Communicator> communicators() {
        return communicators.values();
    }
}
