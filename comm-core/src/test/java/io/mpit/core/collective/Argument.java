package io.mpit.core.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.MemoryKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** One buffer of a collective call, in a random kind of memory, with what it should hold afterwards. */
final class Argument {
    private static final byte UNTOUCHED = 0x55;
    private static final int GUARD_BYTES = 16;

    final Shape shape;
    final Datatype type;
    final int[] counts;
    final int[] displacements;
    private final List<int[]> blocks;
    private final int size;
    private final MemoryKind kind;
    private MemoryKind.Memory memory;

    /** @param scattered whether the blocks lie in any order and with gaps, as the v forms allow */
    Argument(Random random, Shape shape, List<int[]> blocks, boolean scattered) {
        this.shape = shape;
        this.blocks = blocks;
        type = shape.type;
        kind = List.of(MemoryKind.values()).get(random.nextInt(MemoryKind.values().length));
        counts = blocks.stream()
                .mapToInt(block -> block.length / 2 * shape.itemsPerPair)
                .toArray();
        displacements = new int[blocks.size()];
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, blocks.size()).boxed().toList());
        if (scattered) Collections.shuffle(order, random);
        int items = 0;
        for (int block : order) {
            displacements[block] = items + (scattered ? random.nextInt(3) : 0);
            items = displacements[block] + counts[block];
        }
        size = Math.ceilDiv((int) (items * type.extent()) + GUARD_BYTES, Long.BYTES) * Long.BYTES;
    }

    int count() {
        return counts.length == 0 ? 0 : counts[0];
    }

    int[] byteDisplacements() {
        return Arrays.stream(displacements)
                .map(items -> (int) (items * type.extent()))
                .toArray();
    }

    Datatype[] types() {
        return Collections.nCopies(counts.length, type).toArray(Datatype[]::new);
    }

    /** Makes the buffer, with the chosen blocks already in it. */
    Object holding(IntPredicate present) {
        memory = kind.holding(image(present));
        return memory.object();
    }

    Object full() {
        return holding(_ -> true);
    }

    Object empty() {
        return holding(_ -> false);
    }

    /** If the buffer was made, it must hold all its blocks, with every byte around them untouched. */
    void check() {
        if (memory != null) {
            assertThat(memory.toBytes()).as("%s in %s", shape, kind).isEqualTo(image(_ -> true));
        }
    }

    /** The first so many ints of the buffer. */
    int[] read(int length) {
        ByteBuffer bytes = ByteBuffer.wrap(memory.toBytes()).order(ByteOrder.nativeOrder());
        return IntStream.range(0, length)
                .map(i -> bytes.getInt(shape.offsetOf(i)))
                .toArray();
    }

    private byte[] image(IntPredicate present) {
        byte[] image = new byte[size];
        Arrays.fill(image, UNTOUCHED);
        ByteBuffer bytes = ByteBuffer.wrap(image).order(ByteOrder.nativeOrder());
        for (int b = 0; b < blocks.size(); b++) {
            if (!present.test(b)) continue;
            int start = (int) (displacements[b] * type.extent());
            for (int i = 0; i < blocks.get(b).length; i++) bytes.putInt(start + shape.offsetOf(i), blocks.get(b)[i]);
        }
        return image;
    }
}
