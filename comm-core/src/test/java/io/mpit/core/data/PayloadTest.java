package io.mpit.core.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.mpit.core.error.CommException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PayloadTest {
    private final MemorySegment packed = Arena.ofAuto().allocate(256, 8);
    private final Payload payload = new Payload();

    @Test
    void aBuffersPositionAndLimitAreIgnoredAndKept() {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(4), ByteBuffer.allocateDirect(4))) {
            buffer.put(new byte[] {1, 2, 3, 4}).position(1).limit(2);
            for (ByteBuffer view : List.of(buffer, buffer.asReadOnlyBuffer())) {
                packed.fill((byte) 0);
                payload.bind(view, 0, 4, Datatype.BYTE).pack(0, packed.address(), 4);
                assertThat(packed.asSlice(0, 4).toArray(JAVA_BYTE)).containsExactly(1, 2, 3, 4);
                assertThat(List.of(view.position(), view.limit())).containsExactly(1, 2);
            }
        }
    }

    @Test
    void booleansAreZeroOrOne() {
        boolean[] flags = {true, false, true};
        payload.bind(flags, 0, 3, Datatype.BOOLEAN).pack(0, packed.address(), 3);
        assertThat(packed.asSlice(0, 3).toArray(JAVA_BYTE)).containsExactly(1, 0, 1);
        packed.copyFrom(MemorySegment.ofArray(new byte[] {0, 2, 1}));
        payload.unpack(0, packed.address(), 3);
        assertThat(flags).containsExactly(false, true, true);
    }

    @Test
    void onlyOneLastingOffHeapRunHasAnAddress() {
        assertThat(payload.bind(packed.asByteBuffer(), 8, 2, Datatype.LONG).address())
                .isEqualTo(packed.address() + 8);
        assertThat(payload.bind(ByteBuffer.allocateDirect(8), 0, 1, Datatype.LONG)
                        .address())
                .isNotZero();
        assertThat(payload.bind(packed, 0, 2, Datatype.DOUBLE_INT).address()).isZero();
        assertThat(payload.bind(new long[1], 0, 1, Datatype.LONG).address()).isZero();
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // Closing them halfway is the test.
    void anArenaClosedInFlightIsAnError() {
        for (Arena arena : List.of(Arena.ofConfined(), Arena.ofShared())) {
            MemorySegment segment = arena.allocate(64);
            List<Payload> payloads = List.of(
                    new Payload().bind(segment, 0, 8, Datatype.LONG),
                    new Payload().bind(segment.asByteBuffer(), 0, 8, Datatype.LONG),
                    new Payload().bind(segment.asByteBuffer().asIntBuffer(), 0, 2, Datatype.DOUBLE_INT));
            arena.close();
            for (Payload stale : payloads) {
                assertThat(stale.address()).isZero();
                assertThatThrownBy(() -> stale.unpack(0, packed.address(), 16))
                        .isInstanceOf(CommException.class)
                        .hasMessage("the buffer's arena has been closed");
            }
        }
    }

    @Test
    void anotherThreadCanFillConfinedMemory() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = arena.allocate(JAVA_LONG);
            packed.set(JAVA_LONG, 0, 42);
            payload.bind(segment, 0, 1, Datatype.LONG);
            CompletableFuture.runAsync(() -> payload.unpack(0, packed.address(), 8))
                    .join();
            assertThat(segment.get(JAVA_LONG, 0)).isEqualTo(42);
        }
    }

    @Test
    void wrongBuffersAreRefusedInWords() {
        assertThatThrownBy(() -> payload.bind(new int[3], 0, 4, Datatype.INT))
                .hasMessage("the buffer has 12 bytes, but 4 of INT needs bytes 0 to 16");
        assertThatThrownBy(() -> payload.bind(null, 0, 1, Datatype.INT))
                .hasMessage("the buffer is null, but must hold 1 of INT");
        assertThatThrownBy(() -> payload.bind(new int[1][1], 0, 1, Datatype.INT))
                .hasMessageEndingWith("not int[][]");
        assertThatThrownBy(() -> payload.bind(new int[1], 0, -1, Datatype.INT)).hasMessage("count -1 is negative");
        assertThatThrownBy(() -> payload.bind(CharBuffer.wrap("a"), 0, 1, Datatype.CHAR))
                .hasMessageContaining("wraps a string");
        assertThatThrownBy(() -> payload.bind(IntBuffer.allocate(1).asReadOnlyBuffer(), 0, 1, Datatype.INT)
                        .requireWritable())
                .hasMessage("the receive buffer is read-only");
    }

    @Test
    void overlapIsSeenThroughDifferentViews() {
        int[] array = new int[4];
        assertThat(overlap(array, IntBuffer.wrap(array).slice(1, 3))).isTrue();
        assertThat(overlap(array, IntBuffer.wrap(array).slice(2, 2))).isFalse();
        assertThat(overlap(array, IntBuffer.wrap(array).asReadOnlyBuffer())).isTrue();
        assertThat(overlap(array, new int[4])).isFalse();
        assertThat(overlap(array, packed)).isFalse();
        assertThat(overlap(packed, packed.asByteBuffer().position(4).slice())).isTrue();
        assertThat(overlap(packed, packed.asSlice(8))).isFalse();
    }

    private static boolean overlap(Object first, Object second) {
        Payload[] both = {new Payload().bind(first, 0, 2, Datatype.INT), new Payload().bind(second, 0, 2, Datatype.INT)
        };
        return Payload.mayOverlap(both, 0, 1, 2);
    }

    @Test
    void aBufferIsHeldUntilClearedAndNoLonger() {
        WeakReference<ByteBuffer> buffer = bindDroppedBuffer();
        System.gc();
        assertThat(buffer.refersTo(null)).isFalse();
        payload.clear();
        System.gc();
        assertThat(buffer.refersTo(null)).isTrue();
    }

    private WeakReference<ByteBuffer> bindDroppedBuffer() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(8);
        payload.bind(buffer, 0, 8, Datatype.BYTE);
        return new WeakReference<>(buffer);
    }

    @Test
    void bindingAndPackingMakeNoGarbage() {
        Object[] buffers = {
            new double[32], new byte[256], IntBuffer.allocate(64), ByteBuffer.allocateDirect(256), packed.asByteBuffer()
        };
        Datatype column = Datatype.vector(4, 1, 32, Datatype.DOUBLE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int calls = 100_000;
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 3; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < calls; i++) {
                payload.bind(buffers[i % buffers.length], 0, 2, i % 2 == 0 ? column : Datatype.DOUBLE_COMPLEX);
                payload.pack(0, packed.address(), payload.bytes());
                payload.clear();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least / calls).as("bytes a call").isZero();
    }
}
