package io.mpit.impl.page;

import io.mpit.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * This process's page. Initialising this class makes it. The mapping is a constant of the greatest size that the page may
 * reach, so that the JIT folds its bounds and every access is one instruction.
 */
public final class OwnPage extends Memory implements Words {
    static final PageFile FILE = PageFile.create();

    private static final MemorySegment SEGMENT = FILE.segment();
    private static final long LAST_WORD = SEGMENT.byteSize() / Long.BYTES - 1;
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    public static final OwnPage INSTANCE = new OwnPage();

    private OwnPage() {}

    private static long offset(int word) {
        return (word & LAST_WORD) << 3;
    }

    @Override
    public long get(int word) {
        return SEGMENT.get(ValueLayout.JAVA_LONG_UNALIGNED, offset(word));
    }

    @Override
    public void set(int word, long value) {
        WORD.setOpaque(SEGMENT, offset(word), value);
    }

    @Override
    public void add(int word, long amount) {
        long _ = (long) WORD.getAndAdd(SEGMENT, offset(word), amount);
    }

    @Override
    public long load(int word) {
        return (long) WORD.getAcquire(SEGMENT, offset(word));
    }

    /** Stores a word after everything before it; pairs with {@link #load}. */
    void publish(int word, long value) {
        VarHandle.releaseFence();
        set(word, value);
    }

    @Override
    public int size() {
        return (int) load(Layout.SIZE);
    }

    @Override
    public void copy(int word, byte[] into) {
        MemorySegment.copy(SEGMENT, ValueLayout.JAVA_BYTE, offset(word), into, 0, into.length);
    }

    void write(int word, byte[] bytes) {
        MemorySegment.copy(bytes, 0, SEGMENT, ValueLayout.JAVA_BYTE, offset(word), bytes.length);
    }

    void clear(int word, int count) {
        SEGMENT.asSlice(offset(word), (long) count * Long.BYTES).fill((byte) 0);
    }
}
