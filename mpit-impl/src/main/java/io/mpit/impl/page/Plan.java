package io.mpit.impl.page;

/** The words that make up a pvar's value, for as long as the sequence of its kind stands. */
public final class Plan {
    /** The plan no longer stands. A value that happens to equal this is merely read the long way. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    /** The first word of each object's part. */
    final int[] starts;

    private final Words words;
    private final int sequenceWord;
    private final long sequence;

    // Most values have one to three parts, and a loop over an array would cost more than their loads. 0 is none.
    private final int first;
    private final int second;
    private final int third;

    Plan(Words words, int sequenceWord, long sequence, int[] starts) {
        this.words = words;
        this.sequenceWord = sequenceWord;
        this.sequence = sequence;
        this.starts = starts;
        this.first = starts.length > 0 ? starts[0] : 0;
        this.second = starts.length > 1 ? starts[1] : 0;
        this.third = starts.length > 2 ? starts[2] : 0;
    }

    /** The value of an integer scalar, or {@link #UNKNOWN}. */
    public long sum() {
        Words page = words;
        long sum = second == 0 ? (first == 0 ? 0 : page.load(first)) : sumOfSeveral(page);
        return page.load(sequenceWord) == sequence ? sum : UNKNOWN;
    }

    private long sumOfSeveral(Words page) {
        int last = third;
        long sum = page.load(second) + page.load(first);
        if (last == 0) return sum;
        int[] all = starts;
        for (int i = 3; i < all.length; i++) sum += page.load(all[i]);
        return sum + page.load(last);
    }

    boolean stands() {
        return words.load(sequenceWord) == sequence;
    }
}
