package io.mpit.core.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.core.data.MemoryKind.Memory;
import io.mpit.core.data.ModelType.Element;
import io.mpit.core.error.BufferBoundsException;
import io.mpit.core.error.CommException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds random nested datatypes against a flat type map. */
class DatatypeTest {
    @Property(tries = 1500, seed = "1")
    void boundsAndCountsFollowTheTypeMap(@ForAll long seed) {
        Random random = new Random(seed);
        ModelType model = ModelType.random(random, random.nextInt(5));
        Datatype type = model.type();
        int[] offsets = model.byteOffsets(1);
        int lowest = Arrays.stream(offsets).min().orElse(0);
        int highest = Arrays.stream(offsets).max().orElse(-1);
        assertThat(new long[] {type.size(), type.lowerBound(), type.extent(), type.trueLowerBound(), type.trueExtent()})
                .containsExactly(offsets.length, model.lower(), model.extent(), lowest, highest + 1 - lowest);

        long bytes = 0;
        long elements = 0;
        for (int item = 0; item < 2; item++) {
            for (Element element : model.elements()) {
                if (element.size() > 1) assertThat(type.elementsIn(bytes + 1)).isEqualTo(-1);
                bytes += element.size();
                elements++;
                assertThat(type.elementsIn(bytes)).isEqualTo(elements);
                assertThat(type.bytesOfElements(elements)).isEqualTo(bytes);
                assertThat(type.countIn(bytes)).isEqualTo(bytes % offsets.length == 0 ? item + 1 : -1);
            }
        }
    }

    @Property(tries = 3000, seed = "2")
    void packingInAnyPiecesFollowsTheTypeMap(@ForAll long seed, @ForAll MemoryKind kind) {
        Random random = new Random(seed);
        ModelType model = ModelType.random(random, random.nextInt(5));
        int count = random.nextInt(5);
        int[] offsets = model.byteOffsets(count);
        int origin = Math.ceilDiv(-Math.min(0, Arrays.stream(offsets).min().orElse(0)), 8) * 8;
        Memory memory = kind.holding(randomBytes(
                random, origin + Math.max(0, Arrays.stream(offsets).max().orElse(0)) + 9));
        byte[] content = memory.toBytes();
        Payload payload = new Payload().bind(memory.object(), origin, count, model.type());
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment packed = arena.allocate(offsets.length + 1);
            for (int[] piece : pieces(random, offsets.length)) {
                new Payload().bindRange(payload, piece[0], piece[1]).pack(0, packed.address() + piece[0], piece[1]);
            }
            byte[] expected = new byte[offsets.length + 1];
            for (int i = 0; i < offsets.length; i++) expected[i] = content[origin + offsets[i]];
            assertThat(packed.toArray(JAVA_BYTE)).isEqualTo(expected);

            // A byte that the type names twice gets the same value both times.
            byte[] fresh = randomBytes(random, content.length);
            for (int i = 0; i < offsets.length; i++) {
                packed.set(JAVA_BYTE, i, fresh[origin + offsets[i]]);
                content[origin + offsets[i]] = fresh[origin + offsets[i]];
            }
            for (int[] piece : pieces(random, offsets.length)) {
                payload.unpack(piece[0], packed.address() + piece[0], piece[1]);
            }
            assertThat(memory.toBytes()).isEqualTo(content);
        }
    }

    @Property(tries = 500, seed = "3")
    void dataFitsItsBufferExactlyOrIsRefused(@ForAll long seed) {
        Random random = new Random(seed);
        ModelType model = ModelType.random(random, random.nextInt(4));
        int count = random.nextInt(1, 4);
        int[] offsets = model.byteOffsets(count);
        if (offsets.length == 0) {
            assertThat(new Payload().bind(null, 0, count, model.type()).bytes()).isZero();
            return;
        }
        int origin = -Arrays.stream(offsets).min().orElseThrow();
        int size = origin + Arrays.stream(offsets).max().orElseThrow() + 1;
        assertThat(new Payload()
                        .bind(new byte[size], origin, count, model.type())
                        .bytes())
                .isEqualTo(offsets.length);
        assertThatThrownBy(() -> new Payload().bind(new byte[size - 1], origin, count, model.type()))
                .isInstanceOf(BufferBoundsException.class);
        assertThatThrownBy(() -> new Payload().bind(new byte[size], origin - 1, count, model.type()))
                .isInstanceOf(BufferBoundsException.class);
    }

    @Property(tries = 400, seed = "4")
    void copiesBetweenAnyTwoKindsOfMemory(@ForAll long seed, @ForAll MemoryKind from, @ForAll MemoryKind to) {
        Random random = new Random(seed);
        int count = random.nextInt(1, 6000);
        int stride = random.nextInt(1, 3);
        Memory source = from.holding(randomBytes(random, count * 4 * stride));
        Memory target = to.holding(new byte[count * 4]);
        Payload.copy(
                new Payload().bind(source.object(), 0, 1, Datatype.vector(count, 1, 4L * stride, Datatype.INT)),
                0,
                new Payload().bind(target.object(), 0, count, Datatype.INT),
                0,
                count * 4L);
        byte[] content = source.toBytes();
        byte[] expected = new byte[target.toBytes().length];
        for (int i = 0; i < count; i++) System.arraycopy(content, i * 4 * stride, expected, i * 4, 4);
        assertThat(target.toBytes()).isEqualTo(expected);
    }

    @Example
    void aHugeTypeIsCompactAndAnImpossibleOneIsRefused() {
        Datatype column = Datatype.vector(1_000_000_000, 1, 16, Datatype.DOUBLE_INT);
        Datatype plane = Datatype.contiguous(1_000_000, column);
        assertThat(plane.size()).isEqualTo(12_000_000_000_000_000L);
        assertThat(plane.elementsIn(plane.size() - 4)).isEqualTo(1_999_999_999_999_999L);
        assertThatThrownBy(() -> Datatype.contiguous(1_000_000, plane))
                .isInstanceOf(CommException.class)
                .hasMessage("the datatype would span more than 2^60 bytes");
        assertThatThrownBy(() -> new Payload().bind(new byte[8], 0, Integer.MAX_VALUE, plane))
                .hasMessageContaining("is too large");
    }

    private static byte[] randomBytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Pairs of position and length that cover so many bytes, shuffled. */
    private static List<int[]> pieces(Random random, int bytes) {
        List<int[]> pieces = new ArrayList<>();
        int longest = random.nextBoolean() ? 12 : 2 * bytes + 2;
        for (int at = 0; at < bytes; at += pieces.getLast()[1]) {
            pieces.add(new int[] {at, Math.min(bytes - at, random.nextInt(1, longest))});
        }
        Collections.shuffle(pieces, random);
        return pieces;
    }
}
