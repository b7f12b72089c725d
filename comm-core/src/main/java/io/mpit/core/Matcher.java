package io.mpit.core;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs messages with receives, at a cost that does not grow with the depth of a queue.
 *
 * <p>A receive asks for a message by one of five patterns, and so has one key; a message has a key under each pattern.
 * An arriving message takes the earliest receive posted under any of its keys. A waiting message is filed under each
 * pattern that its channel has ever used, so a program with no wildcards pays for one.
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

    private static final long LOW_HALF = 0xFFFF_FFFFL;

    /** The matcher's state for one channel. */
    static final class Scope {
        final int number;
        private final int[] postedByPattern = new int[PATTERNS];
        private int postedInexact;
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

    private final KeyedQueues<Receive> posted = new KeyedQueues<>();
    private final KeyedQueues<Envelope> unexpected = new KeyedQueues<>();
    private long clock;

    static long key(int pattern, Scope scope, int source, int tag, long sequence) {
        if (pattern == BY_SEQUENCE) return (long) ~source << Integer.SIZE | (sequence & LOW_HALF);
        long from = (pattern & ANY_SOURCE) != 0 ? scope.number : source;
        return from << Integer.SIZE | ((pattern & ANY_TAG) != 0 ? LOW_HALF : tag);
    }

    /** Queues a receive whose pattern and key are set, and for which {@link #findUnexpected} found nothing. */
    void post(Scope scope, Receive receive) {
        receive.order = ++clock;
        receive.node = posted.add(receive.key, receive);
        countPosted(scope, receive.pattern, 1);
    }

    void withdraw(Scope scope, Receive receive) {
        posted.remove(receive.key, receive.node);
        receive.node = KeyedQueues.NONE;
        countPosted(scope, receive.pattern, -1);
    }

    /** The receive that an arriving message belongs to, which stays posted. */
    @Nullable
    Receive findPosted(Scope scope, int source, int tag, long sequence) {
        if (scope.posted == 0) return null;
        Receive exact = posted.first(key(EXACT, scope, source, tag, sequence));
        return scope.postedInexact == 0 ? exact : earliest(exact, scope, source, tag, sequence);
    }

    void addUnexpected(Scope scope, Envelope message) {
        message.order = ++clock;
        message.scopeNumber = scope.number;
        scope.unexpected++;
        for (int patterns = scope.filedPatterns; patterns != 0; patterns &= patterns - 1) {
            file(scope, message, Integer.numberOfTrailingZeros(patterns));
        }
    }

    void removeUnexpected(Scope scope, Envelope message) {
        scope.unexpected--;
        for (int patterns = scope.filedPatterns; patterns != 0; patterns &= patterns - 1) {
            int pattern = Integer.numberOfTrailingZeros(patterns);
            unexpected.remove(key(pattern, scope, message), message.nodes[pattern]);
        }
        message.nodes[EXACT] = KeyedQueues.NONE;
    }

    /** The earliest waiting message that has this key, which stays queued. */
    @Nullable
    Envelope findUnexpected(Scope scope, int pattern, long key) {
        if (scope.unexpected == 0) return null;
        if ((scope.filedPatterns & 1 << pattern) == 0) startFiling(scope, pattern);
        return unexpected.first(key);
    }

    /** Oldest first. */
    List<Receive> postedReceives() {
        List<Receive> all = posted.items();
        all.sort(Comparator.comparingLong(receive -> receive.order));
        return all;
    }

    /** Oldest first. */
    List<Envelope> unexpectedMessages() {
        if (unexpected.isEmpty()) return List.of();
        List<Envelope> filed = unexpected.items();
        filed.sort(Comparator.comparingLong(message -> message.order));
        List<Envelope> once = new ArrayList<>();
        for (Envelope message : filed) {
            if (once.isEmpty() || once.getLast().order != message.order) once.add(message);
        }
        return once;
    }

    private @Nullable Receive earliest(@Nullable Receive exact, Scope scope, int source, int tag, long sequence) {
        Receive best = exact;
        for (int pattern = EXACT + 1; pattern < PATTERNS; pattern++) {
            if (scope.postedByPattern[pattern] == 0) continue;
            Receive candidate = posted.first(key(pattern, scope, source, tag, sequence));
            if (candidate != null && (best == null || candidate.order < best.order)) best = candidate;
        }
        return best;
    }

    private static void countPosted(Scope scope, int pattern, int change) {
        scope.posted += change;
        if (pattern != EXACT) {
            scope.postedInexact += change;
            scope.postedByPattern[pattern] += change;
        }
    }

    private void startFiling(Scope scope, int pattern) {
        scope.filedPatterns |= 1 << pattern;
        for (Envelope message : unexpectedMessages()) {
            if (message.scopeNumber == scope.number) file(scope, message, pattern);
        }
    }

    private void file(Scope scope, Envelope message, int pattern) {
        message.nodes[pattern] = unexpected.add(key(pattern, scope, message), message);
    }

    private static long key(int pattern, Scope scope, Envelope message) {
        return key(pattern, scope, message.source, message.tag, message.sequence);
    }
}
