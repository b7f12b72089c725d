package io.mpit.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A datatype beside its flat type map, worked out element by element. */
record ModelType(Datatype type, List<Element> elements, long lower, long upper, boolean resized) {
    /** One basic element. */
    record Element(long offset, int size) {}

    private static final List<ModelType> PREDEFINED = List.of(
            basic(Datatype.BYTE, 1),
            basic(Datatype.SHORT, 2),
            basic(Datatype.INT, 4),
            basic(Datatype.DOUBLE, 8),
            basic(Datatype.DOUBLE, 8),
            new ModelType(Datatype.SHORT_INT, List.of(new Element(0, 2), new Element(4, 4)), 0, 8, false),
            new ModelType(Datatype.DOUBLE_INT, List.of(new Element(0, 8), new Element(8, 4)), 0, 16, false));

    private static ModelType basic(Datatype type, int size) {
        return new ModelType(type, List.of(new Element(0, size)), 0, size, false);
    }

    long extent() {
        return upper - lower;
    }

    static ModelType random(Random random, int depth) {
        if (depth == 0) return PREDEFINED.get(random.nextInt(PREDEFINED.size()));
        ModelType old = random(random, depth - 1);
        int count = random.nextInt(12) == 0 ? 0 : random.nextInt(1, 5);
        int[] lengths = random.ints(count, random.nextInt(2), 4).toArray();
        long[] displacements = new long[count];
        for (int i = 0; i < count; i++) displacements[i] = distance(random, old);
        ModelType[] olds = new ModelType[count];
        Arrays.fill(olds, old);
        return switch (random.nextInt(5)) {
            case 0 -> of(Datatype.contiguous(count, old.type), new int[] {count}, new long[1], new ModelType[] {old});
            case 1 -> {
                int length = random.nextInt(1, 3);
                long stride = distance(random, old);
                Arrays.fill(lengths, length);
                Arrays.setAll(displacements, i -> i * stride);
                yield of(Datatype.vector(count, length, stride, old.type), lengths, displacements, olds);
            }
            case 2 -> of(Datatype.indexed(lengths, displacements, old.type), lengths, displacements, olds);
            case 3 -> {
                Arrays.setAll(olds, _ -> random(random, random.nextInt(depth)));
                Datatype[] types = Arrays.stream(olds).map(ModelType::type).toArray(Datatype[]::new);
                yield of(Datatype.struct(lengths, displacements, types), lengths, displacements, olds);
            }
            default -> {
                long lower = random.nextInt(-8, 9);
                long extent = distance(random, old);
                yield new ModelType(
                        Datatype.resized(old.type, lower, extent), old.elements, lower, lower + extent, true);
            }
        };
    }

    /** Often a multiple of the extent, so that runs touch and merge. */
    private static long distance(Random random, ModelType old) {
        return random.nextBoolean() ? random.nextInt(-1, 5) * old.extent() : random.nextInt(-20, 60);
    }

    private static ModelType of(Datatype type, int[] lengths, long[] displacements, ModelType[] olds) {
        List<Element> elements = new ArrayList<>();
        List<long[]> natural = new ArrayList<>();
        List<long[]> marked = new ArrayList<>();
        for (int block = 0; block < lengths.length; block++) {
            ModelType old = olds[block];
            for (int i = 0; i < lengths[block]; i++) {
                long origin = displacements[block] + i * old.extent();
                for (Element element : old.elements) elements.add(new Element(origin + element.offset, element.size));
                long[] bounds = {origin + old.lower, origin + old.upper};
                if (old.resized) {
                    marked.add(bounds);
                } else if (!old.elements.isEmpty()) {
                    natural.add(bounds);
                }
            }
        }
        List<long[]> bounds = marked.isEmpty() ? natural : marked;
        long lower = bounds.stream().mapToLong(pair -> pair[0]).min().orElse(0);
        long upper = bounds.stream().mapToLong(pair -> pair[1]).max().orElse(0);
        int alignment = elements.stream().mapToInt(Element::size).max().orElse(1);
        while (marked.isEmpty() && (upper - lower) % alignment != 0) upper++;
        return new ModelType(type, elements, lower, upper, !marked.isEmpty());
    }

    /** The offset of each packed byte of so many items. */
    int[] byteOffsets(int count) {
        List<Integer> offsets = new ArrayList<>();
        for (int item = 0; item < count; item++) {
            for (Element element : elements) {
                for (int i = 0; i < element.size; i++) offsets.add((int) (item * extent() + element.offset + i));
            }
        }
        return offsets.stream().mapToInt(Integer::intValue).toArray();
    }
}
