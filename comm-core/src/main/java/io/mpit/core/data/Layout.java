package io.mpit.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where the bytes of one item lie, in packed order: a tree of runs, repeats and lists. Its size follows the calls that
 * described the type, not the number of elements.
 */
abstract sealed class Layout {
    static final Layout EMPTY = new Run(0, 0);

    private static final int FEWEST_BATCHED = 4;
    private static final int CACHED_BATCH = 128;
    private static final int LONGEST_BATCH = 1 << 20;

    /** From the item's origin to where this layout starts. */
    final long offset;

    /** The packed bytes. */
    final long size;

    private Layout(long offset, long size) {
        this.offset = offset;
        this.size = size;
    }

    static Layout run(long size) {
        return new Run(0, size);
    }

    static Layout repeat(long count, long stride, Layout item) {
        if (count == 0 || item.size == 0) return EMPTY;
        if (count == 1) return item;
        if (item.isRun() && stride == item.size) return new Run(item.offset, count * item.size);
        if (item instanceof Repeat inner && stride == inner.count * inner.stride) {
            return new Repeat(inner.offset, count * inner.count, inner.stride, inner.item);
        }
        return new Repeat(0, count, stride, item);
    }

    /** The parts one after another. Runs that touch are joined, and evenly spaced equal runs become a repeat. */
    static Layout list(List<Layout> parts) {
        List<Layout> joined = new ArrayList<>();
        for (Layout part : parts) {
            if (part.size == 0) continue;
            Layout last = joined.isEmpty() ? EMPTY : joined.getLast();
            if (last.size > 0 && last.isRun() && part.isRun() && last.offset + last.size == part.offset) {
                joined.set(joined.size() - 1, new Run(last.offset, last.size + part.size));
            } else {
                joined.add(part);
            }
        }
        if (joined.isEmpty()) return EMPTY;
        Layout first = joined.getFirst();
        if (joined.size() == 1) return first;
        long stride = joined.get(1).offset - first.offset;
        boolean even = true;
        long[] ends = new long[joined.size()];
        long size = 0;
        for (int i = 0; i < ends.length; i++) {
            Layout part = joined.get(i);
            even &= part.isRun() && part.size == first.size && part.offset == first.offset + i * stride;
            size += part.size;
            ends[i] = size;
        }
        return even ? repeat(ends.length, stride, first) : new Parts(0, joined.toArray(new Layout[0]), ends);
    }

    final boolean isRun() {
        return this instanceof Run;
    }

    abstract Layout shifted(long bytes);

    /**
     * Moves {@code bytes} packed bytes, from number {@code skip} on, between the item at {@code origin} in the payload's
     * memory and off-heap {@code address}.
     */
    abstract void move(Payload payload, long origin, long skip, long address, long bytes, boolean packing);

    /** As {@link #move}, over as many items as it takes, {@code stride} bytes apart. */
    final void moveItems(
            Payload payload, long origin, long stride, long skip, long address, long bytes, boolean packing) {
        long at = origin;
        long done = 0;
        if (skip > 0) {
            at += skip / size * stride;
            long inside = skip % size;
            if (inside > 0) {
                done = Math.min(bytes, size - inside);
                move(payload, at, inside, address, done, packing);
                at += stride;
            }
        }
        long whole = (bytes - done) / size;
        moveWholeItems(payload, at, stride, whole, address + done, size, packing);
        done += whole * size;
        if (done < bytes) move(payload, at + whole * stride, 0, address + done, bytes - done, packing);
    }

    /** Moves items that lie {@code stride} bytes apart in the memory, and {@code pitch} bytes apart when packed. */
    void moveWholeItems(
            Payload payload, long origin, long stride, long count, long address, long pitch, boolean packing) {
        for (long i = 0; i < count; i++) move(payload, origin + i * stride, 0, address + i * pitch, size, packing);
    }

    private static final class Run extends Layout {
        Run(long offset, long size) {
            super(offset, size);
        }

        @Override
        Layout shifted(long bytes) {
            return new Run(offset + bytes, size);
        }

        @Override
        void move(Payload payload, long origin, long skip, long address, long bytes, boolean packing) {
            payload.moveRun(origin + offset + skip, address, bytes, packing);
        }

        @Override
        void moveWholeItems(
                Payload payload, long origin, long stride, long count, long address, long pitch, boolean packing) {
            // A run of several words is moved a word at a time over a whole batch, which must then stay in the cache.
            int batch = size == Long.BYTES || size == Integer.BYTES ? LONGEST_BATCH : CACHED_BATCH;
            for (long done = 0; done < count; done += batch) {
                int runs = (int) Math.min(batch, count - done);
                payload.moveRuns(
                        origin + offset + done * stride, stride, size, runs, address + done * pitch, pitch, packing);
            }
        }
    }

    private static final class Repeat extends Layout {
        private final long count;
        private final long stride;
        private final Layout item;

        Repeat(long offset, long count, long stride, Layout item) {
            super(offset, count * item.size);
            this.count = count;
            this.stride = stride;
            this.item = item;
        }

        @Override
        Layout shifted(long bytes) {
            return new Repeat(offset + bytes, count, stride, item);
        }

        @Override
        void move(Payload payload, long origin, long skip, long address, long bytes, boolean packing) {
            item.moveItems(payload, origin + offset, stride, skip, address, bytes, packing);
        }
    }

    private static final class Parts extends Layout {
        private final Layout[] parts;

        /** The packed position at which each part ends. */
        private final long[] ends;

        Parts(long offset, Layout[] parts, long[] ends) {
            super(offset, ends[ends.length - 1]);
            this.parts = parts;
            this.ends = ends;
        }

        @Override
        Layout shifted(long bytes) {
            return new Parts(offset + bytes, parts, ends);
        }

        @Override
        void move(Payload payload, long origin, long skip, long address, long bytes, boolean packing) {
            int index = skip == 0 ? 0 : Math.abs(Arrays.binarySearch(ends, skip) + 1);
            long inside = index == 0 ? skip : skip - ends[index - 1];
            for (long done = 0; done < bytes; index++) {
                long length = Math.min(bytes - done, parts[index].size - inside);
                parts[index].move(payload, origin + offset, inside, address + done, length, packing);
                done += length;
                inside = 0;
            }
        }

        /** Takes each part over a batch of items, so that an array of structs moves in tight loops. */
        @Override
        void moveWholeItems(
                Payload payload, long origin, long stride, long count, long address, long pitch, boolean packing) {
            if (count < FEWEST_BATCHED || parts.length > CACHED_BATCH) {
                super.moveWholeItems(payload, origin, stride, count, address, pitch, packing);
                return;
            }
            for (long done = 0; done < count; done += CACHED_BATCH) {
                long items = Math.min(CACHED_BATCH, count - done);
                long packed = address + done * pitch;
                for (Layout part : parts) {
                    part.moveWholeItems(
                            payload, origin + offset + done * stride, stride, items, packed, pitch, packing);
                    packed += part.size;
                }
            }
        }
    }
}
