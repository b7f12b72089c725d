package io.mpit.core;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs messages with receives, at a cost that does not grow with the depth of a queue.
 *
 * <p>A receive asks for a message by one of five patterns, and so has one key; a message has a key under each pattern.
 * An arriving message takes the earliest receive posted under any of its keys.
 *
 * <p>Most programs match in order, and pay for no hashing: a newcomer to either queue is <em>loose</em>, in a plain
 * line, and is <em>filed</em> under its keys only when a search passes over it. So all that is filed is older than all
 * that is loose. A message is filed under each pattern that its channel has ever searched by.
 *
 * <p>A source is a number that stands for one sender on one channel, and is distinct from every scope's number.
 */
final class Matcher {
    static final int EXACT = 0;
    static final int ANY_TAG = 1;
    static final int ANY_SOURCE = 2;
    static final int ANY_SOURCE_AND_TAG = ANY_TAG | ANY_SOURCE;
    static final int BY_SEQUENCE = 4;
    static final int PATTERNS = 5;

    /** The node of what is queued and not yet filed. */
    private static final int LOOSE = -1;

    private static final long LOW_HALF = 0xFFFF_FFFFL;

    /** The matcher's state for one channel. */
    static final class Scope {
        final int number;
        private int filedPatterns = 1 << EXACT;
        private int posted;
        private int unexpected;

        Scope(int number) {
            this.number = number;
        }

        int posted() {
            return posted;
        }

        int unexpected() {
            return unexpected;
        }
    }

    private @Nullable Receive firstLoose;
    private @Nullable Receive lastLoose;
    private final KeyedQueues<Receive> filedReceives = new KeyedQueues<>();
    private final int[] filedByPattern = new int[PATTERNS];
    private int filedInexact;

    private final ArrayDeque<Envelope> looseMessages = new ArrayDeque<>();
    private final KeyedQueues<Envelope> filedMessages = new KeyedQueues<>();

    /** Numbers what is filed. */
    private long clock;

    static long key(int pattern, Scope scope, int source, int tag, long sequence) {
        if (pattern == EXACT) return (long) source << Integer.SIZE | tag;
        if (pattern == BY_SEQUENCE) return (long) ~source << Integer.SIZE | (sequence & LOW_HALF);
        long from = (pattern & ANY_SOURCE) != 0 ? scope.number : source;
        return from << Integer.SIZE | ((pattern & ANY_TAG) != 0 ? LOW_HALF : tag);
    }

    /** Queues a receive whose pattern and key are set, and for which {@link #findUnexpected} found nothing. */
    void post(Scope scope, Receive receive) {
        scope.posted++;
        receive.node = LOOSE;
        if (lastLoose == null) firstLoose = receive;
        else lastLoose.nextLoose = receive;
        lastLoose = receive;
    }

    void withdraw(Scope scope, Receive receive) {
        scope.posted--;
        if (receive == firstLoose) {
            unlink(receive);
        } else {
            if (receive.node == LOOSE) fileAllReceives();
            filedReceives.remove(receive.key, receive.node);
            countFiled(receive.pattern, -1);
        }
        receive.node = KeyedQueues.NONE;
    }

    /** The receive that an arriving message belongs to, which stays posted. */
    @Nullable
    Receive findPosted(Scope scope, int source, int tag, long sequence) {
        if (scope.posted == 0) return null;
        Receive found = filedReceives.isEmpty() ? null : earliestFiled(scope, source, tag, sequence);
        if (found != null) return found;
        found = firstLoose;
        return found == null || wants(found, scope, source, tag, sequence)
                ? found
                : fileUntilWanted(scope, source, tag, sequence);
    }

    void addUnexpected(Scope scope, Envelope message) {
        scope.unexpected++;
        // Comparing is cheaper than the collector's barrier on a store.
        if (message.scope != scope) message.scope = scope;
        message.nodes[EXACT] = LOOSE;
        looseMessages.addLast(message);
    }

    void removeUnexpected(Scope scope, Envelope message) {
        scope.unexpected--;
        if (message.nodes[EXACT] == LOOSE && message == looseMessages.getFirst()) {
            looseMessages.removeFirst();
        } else {
            while (message.nodes[EXACT] == LOOSE) fileFirstMessage();
            for (int patterns = scope.filedPatterns; patterns != 0; patterns &= patterns - 1) {
                int pattern = Integer.numberOfTrailingZeros(patterns);
                filedMessages.remove(key(pattern, message), message.nodes[pattern]);
            }
        }
        message.nodes[EXACT] = KeyedQueues.NONE;
    }

    /** The earliest waiting message that has this key, which stays queued. */
    @Nullable
    Envelope findUnexpected(Scope scope, int pattern, long key) {
        if ((scope.filedPatterns & 1 << pattern) == 0) startFiling(scope, pattern);
        Envelope found = filedMessages.isEmpty() ? null : filedMessages.first(key);
        if (found != null) return found;
        while ((found = looseMessages.peekFirst()) != null && key(pattern, found) != key) fileFirstMessage();
        return found;
    }

    /** Oldest first. */
    List<Receive> postedReceives() {
        List<Receive> all = filedReceives.items();
        all.sort(Comparator.comparingLong(receive -> receive.order));
        for (Receive loose = firstLoose; loose != null; loose = loose.nextLoose) all.add(loose);
        return all;
    }

    /** Oldest first. */
    List<Envelope> unexpectedMessages() {
        List<Envelope> all = filedMessagesOnce();
        all.addAll(looseMessages);
        return all;
    }

    private @Nullable Receive earliestFiled(Scope scope, int source, int tag, long sequence) {
        Receive best = filedReceives.first(key(EXACT, scope, source, tag, sequence));
        if (filedInexact == 0) return best;
        for (int pattern = EXACT + 1; pattern < PATTERNS; pattern++) {
            if (filedByPattern[pattern] == 0) continue;
            Receive candidate = filedReceives.first(key(pattern, scope, source, tag, sequence));
            if (candidate != null && (best == null || candidate.order < best.order)) best = candidate;
        }
        return best;
    }

    private @Nullable Receive fileUntilWanted(Scope scope, int source, int tag, long sequence) {
        Receive first;
        while ((first = firstLoose) != null && !wants(first, scope, source, tag, sequence)) file(first);
        return first;
    }

    private static boolean wants(Receive receive, Scope scope, int source, int tag, long sequence) {
        return receive.key == key(receive.pattern, scope, source, tag, sequence);
    }

    private void unlink(Receive first) {
        firstLoose = first.nextLoose;
        first.nextLoose = null;
        if (firstLoose == null) lastLoose = null;
    }

    private void file(Receive first) {
        unlink(first);
        first.order = ++clock;
        first.node = filedReceives.add(first.key, first);
        countFiled(first.pattern, 1);
    }

    private void fileAllReceives() {
        while (firstLoose != null) file(firstLoose);
    }

    private void countFiled(int pattern, int change) {
        if (pattern == EXACT) return;
        filedInexact += change;
        filedByPattern[pattern] += change;
    }

    private void fileFirstMessage() {
        Envelope message = looseMessages.removeFirst();
        message.order = ++clock;
        for (int patterns = message.scope.filedPatterns; patterns != 0; patterns &= patterns - 1) {
            file(message, Integer.numberOfTrailingZeros(patterns));
        }
    }

    private void startFiling(Scope scope, int pattern) {
        scope.filedPatterns |= 1 << pattern;
        for (Envelope message : filedMessagesOnce()) {
            if (message.scope == scope) file(message, pattern);
        }
    }

    private void file(Envelope message, int pattern) {
        message.nodes[pattern] = filedMessages.add(key(pattern, message), message);
    }

    private List<Envelope> filedMessagesOnce() {
        List<Envelope> once = new ArrayList<>();
        if (filedMessages.isEmpty()) return once;
        List<Envelope> underEachPattern = filedMessages.items();
        underEachPattern.sort(Comparator.comparingLong(message -> message.order));
        for (Envelope message : underEachPattern) {
            if (once.isEmpty() || once.getLast().order != message.order) once.add(message);
        }
        return once;
    }

    private static long key(int pattern, Envelope message) {
        return key(pattern, message.scope, message.source, message.tag, message.sequence);
    }
}
