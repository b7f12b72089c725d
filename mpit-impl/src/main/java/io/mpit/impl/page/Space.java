package io.mpit.impl.page;

import io.mpit.spi.Registry;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Hands out zeroed, line-aligned runs of words in this process's page. Guarded by the {@link PageWriter}. */
final class Space {
    /** Freed words rest this long before reuse, so that a reader or a late writer rarely meets another's values. */
    private static final int RESTING_WORDS = 2048;

    private record Run(int word, int size) {}

    private final OwnPage page = OwnPage.INSTANCE;
    private final Deque<Run> resting = new ArrayDeque<>();
    private final Map<Integer, Deque<Integer>> free = new HashMap<>();
    private int restingWords;
    private int used = Layout.HEADER_WORDS;
    private int size = PageFile.FIRST_WORDS;
    private long refusals;

    /** The first word of a run, or 0 if the page cannot grow. */
    int allocate(int words) {
        int rounded = sizeClass(words);
        Deque<Integer> reusable = free.get(rounded);
        if (reusable != null && !reusable.isEmpty()) {
            int word = reusable.pop();
            page.clear(word, rounded);
            return word;
        }
        if (rounded > size - used && !grow(rounded)) {
            refusals++;
            return 0;
        }
        used += rounded;
        return used - rounded;
    }

    void free(int word, int words) {
        Run run = new Run(word, sizeClass(words));
        resting.add(run);
        restingWords += run.size;
        while (restingWords > RESTING_WORDS) {
            Run rested = resting.remove();
            restingWords -= rested.size;
            free.computeIfAbsent(rested.size, size -> new ArrayDeque<>()).push(rested.word);
        }
    }

    /** Stores a text; returns its first word, or 0. */
    int text(byte[] bytes) {
        int word = allocate(textWords(bytes.length));
        if (word != 0) {
            page.set(word, Layout.textHeader(bytes));
            page.write(word + 1, bytes);
        }
        return word;
    }

    /** Points a link at a new text and frees the old one. */
    void replaceText(int link, byte[] bytes) {
        int word = text(bytes);
        if (word != 0) {
            int old = (int) page.get(link);
            page.publish(link, Layout.seal(word));
            freeText(old);
        }
    }

    void freeText(int word) {
        if (word != 0) {
            free(word, textWords((int) page.get(word)));
        }
    }

    long refusals() {
        return refusals;
    }

    private static int textWords(int bytes) {
        return 1 + (bytes + 7) / 8;
    }

    /** Whole lines, in four steps per doubling, so that freed runs fit later needs. */
    private static int sizeClass(int words) {
        int step = Math.max(Registry.LINE, Integer.highestOneBit(words) / 4);
        return Math.max(1, Math.ceilDiv(words, step)) * step;
    }

    private boolean grow(int needed) {
        long least = (long) used + needed;
        return growTo(Math.max(least, size + size / 2L), false) || growTo(least, true);
    }

    private boolean growTo(long words, boolean lastTry) {
        long rounded = Math.ceilDiv(words, 8192) * 8192;
        try {
            OwnPage.FILE.reserve(size, rounded);
        } catch (IOException e) {
            if (lastTry) {
                Warnings.once("the page cannot grow (" + e.getMessage() + "), so some values are lost; the pvar"
                        + " page_refusals counts them");
            }
            return false;
        }
        size = (int) rounded;
        page.publish(Layout.SIZE, Layout.seal(size));
        return true;
    }
}
