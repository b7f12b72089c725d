package io.mpit.impl.page;

import java.lang.invoke.VarHandle;

/** A page, to read. */
public interface Words {
    /** An acquiring load of a word that lies below {@link #size}. */
    long load(int word);

    /** How many words can be read. It may grow. */
    int size();

    void copy(int word, byte[] into);

    /** Checks that some words lie in the page, past its header, and returns the first. */
    default int within(int word, long count) {
        Decoder.require(word >= Layout.HEADER_WORDS && count >= 0 && word + count <= size(), "a link leads outside it");
        return word;
    }

    /** The number in a sealed word. */
    default int number(int word) {
        return Layout.unseal(load(word));
    }

    /** Follows a link to a record, an object or an extension. */
    default int record(int link) {
        return within(number(link), Layout.RECORD_WORDS);
    }

    /** The text behind a link, which the writer may point elsewhere at any time. */
    default byte[] text(int link) {
        for (int attempt = 0; ; attempt++) {
            long target = load(link);
            try {
                int start = within(Layout.unseal(target), 1);
                long header = load(start);
                within(start + 1, ((header & 0xFFFF_FFFFL) + 7) / 8);
                Decoder.require((int) header >= 0, "a text is too long");
                byte[] bytes = new byte[(int) header];
                copy(start + 1, bytes);
                Decoder.require(header == Layout.textHeader(bytes), "a checksum is wrong");
                VarHandle.loadLoadFence();
                if (load(link) == target || attempt > 1000) {
                    return bytes;
                }
            } catch (Damage e) {
                if (load(link) == target || attempt > 1000) {
                    throw e;
                }
            }
        }
    }
}
