package io.mpit.impl.page;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Copies a page whose writer may be running. */
final class PageCopy {
    private static final int ATTEMPTS = 200;

    private PageCopy() {}

    /**
     * Tries for a copy during which no sequence moves. If the writer never rests, the sequences that moved are left odd
     * in the copy, so that its readers are told, and do not take torn words for values.
     */
    static byte[] of(Words words, PageReader reader) {
        for (int attempt = 1; ; attempt++) {
            List<Integer> sequences = reader.sequenceWords();
            long[] before = sequences.stream().mapToLong(words::load).toArray();
            long records = words.load(Layout.RECORDS);
            ByteBuffer copy = ByteBuffer.allocate(words.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            words.copy(0, copy.array());
            VarHandle.loadLoadFence();
            boolean steady = words.load(Layout.RECORDS) == records && words.size() * Long.BYTES == copy.capacity();
            for (int i = 0; i < before.length; i++) {
                if (before[i] % 2 != 0 || words.load(sequences.get(i)) != before[i]) {
                    copy.putLong(sequences.get(i) * Long.BYTES, before[i] | 1);
                    steady = false;
                }
            }
            if (steady || attempt == ATTEMPTS) {
                return copy.array();
            }
            LockSupport.parkNanos(500_000);
        }
    }
}
