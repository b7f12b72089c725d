package io.mpit.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RawMemoryTest {
    @Property(seed = "1")
    void copiesExactlyTheBytesAskedFor(@ForAll @IntRange(max = 200) int bytes, @ForAll @IntRange(max = 3) int offset) {
        byte[] source = new byte[bytes];
        new Random(bytes).nextBytes(source);
        byte[] expected = new byte[256];
        System.arraycopy(source, 0, expected, offset, bytes);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment to = arena.allocate(expected.length);
            RawMemory.copy(arena.allocateFrom(JAVA_BYTE, source).address(), to.address() + offset, bytes);
            assertThat(to.toArray(JAVA_BYTE)).isEqualTo(expected);
        }
    }
}
