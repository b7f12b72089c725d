package io.mpit.core.data;

import io.mpit.core.error.BufferBoundsException;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.transport.RawMemory;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Typed data in a user's memory, seen as a sequence of packed bytes. It is the one place where that memory enters the
 * core. A payload is bound, used and cleared again and again, so that calls make no garbage.
 *
 * <p>One thread binds it; after that, any threads may pack or unpack different ranges at once.
 */
public final class Payload {
    /** Values of {@link #access} besides an array's element shift, 0 to 3. */
    private static final int RAW = -1;

    private static final int CHECKED = -2;

    /** The array or checked segment that holds the data, or whatever keeps raw memory alive. */
    private @Nullable Object memory;

    private int access = RAW;

    /** Null when the data is one run. */
    private @Nullable Datatype scattered;

    /** Where in the memory the run, or else the first item, starts. For raw memory it is an address. */
    private long origin;

    /** The packed bytes of scattered items that precede this payload's first. */
    private long skip;

    private long bytes;
    private long address;
    private boolean readOnly;

    /**
     * Binds {@code count} items that start {@code byteOffset} into the memory, which stays reachable until {@link
     * #clear}.
     *
     * @param memory a primitive array, a {@link Buffer} (from index 0 to its capacity; its position and limit are
     *     neither read nor changed) or a {@link MemorySegment}; null only if there is no data
     * @throws CommException of class {@code COUNT} or {@code BUFFER}
     */
    public Payload bind(@Nullable Object memory, long byteOffset, long count, Datatype type) {
        if (count < 0 || count > type.maxCount) throw badCount(count, type);
        long capacity;
        if (memory instanceof Buffer buffer && buffer.isDirect()) capacity = attachDirect(buffer);
        else capacity = attachOther(memory);
        long size = count * type.size();
        if (type.isDense && byteOffset >= 0 && size <= capacity - byteOffset) {
            selectRun(byteOffset, size);
        } else {
            selectItems(memory, capacity, byteOffset, count, type);
        }
        return this;
    }

    /** Binds off-heap bytes that the caller keeps alive. */
    public Payload bindAddress(long address, long bytes) {
        attach(null, RAW, address, false);
        selectRun(0, bytes);
        return this;
    }

    /** Binds a range of another payload's packed bytes. */
    public Payload bindRange(Payload whole, long packedFrom, long bytes) {
        whole.checkRange(packedFrom, bytes);
        attach(whole.memory, whole.access, whole.origin, whole.readOnly);
        if (whole.scattered == null) selectRun(packedFrom, bytes);
        else selectScattered(0, whole.scattered, whole.skip + packedFrom, bytes);
        return this;
    }

    /** Lets go of the memory, and leaves the payload empty. */
    public void clear() {
        memory = null;
        scattered = null;
        bytes = 0;
        address = 0;
    }

    /** Lets go of the memory. The payload must not be used until it is bound again, or resumed. */
    public void suspend() {
        memory = null;
    }

    /** Binds the same items as before, in memory that a {@link Likeness} of the earlier memory matches. */
    public void resume(@Nullable Object like) {
        memory = like;
    }

    /** The packed size. */
    public long bytes() {
        return bytes;
    }

    /** The address of the data if it is one off-heap run that cannot be freed while it is bound, or else 0. */
    public long address() {
        return address;
    }

    /** The address of a range, in a payload that has an {@link #address}. */
    long addressOf(long packedFrom, long length) {
        checkRange(packedFrom, length);
        return address + packedFrom;
    }

    /** Refuses memory that cannot be received into. */
    public Payload requireWritable() {
        if (readOnly && bytes > 0) {
            clear();
            throw new CommException(ErrorClass.BUFFER, "the receive buffer is read-only");
        }
        return this;
    }

    /** Whether the two may share bytes. The answer can err towards true, never towards false. */
    public boolean mayOverlap(Payload other) {
        if (bytes == 0 || other.bytes == 0 || !mayShareMemory(other)) return false;
        return isHiddenArray()
                || other.isHiddenArray()
                || (edge(false) < other.edge(true) && other.edge(false) < edge(true));
    }

    /**
     * Whether payloads {@code from} up to {@code split} may share bytes with those from there up to {@code to}. Each of
     * the two sets lies in one buffer. The answer can err towards true, never towards false.
     */
    public static boolean mayOverlap(Payload[] payloads, int from, int split, int to) {
        if (from == split || split == to || !payloads[from].mayShareMemory(payloads[split])) return false;
        if (payloads[from].isHiddenArray() || payloads[split].isHiddenArray()) return true;
        return lowest(payloads, from, split) < highest(payloads, split, to)
                && lowest(payloads, split, to) < highest(payloads, from, split);
    }

    /**
     * Copies packed bytes, from number {@code packedFrom} on, to off-heap memory.
     *
     * @throws CommException of class {@code BUFFER} if the memory's arena has been closed
     */
    public void pack(long packedFrom, long toAddress, long bytes) {
        checkRange(packedFrom, bytes);
        if (address != 0) RawMemory.copy(address + packedFrom, toAddress, bytes);
        else move(packedFrom, toAddress, bytes, true);
    }

    /** The reverse of {@link #pack}. The caller has called {@link #requireWritable}. */
    public void unpack(long packedFrom, long fromAddress, long bytes) {
        checkRange(packedFrom, bytes);
        if (address != 0) RawMemory.copy(fromAddress, address + packedFrom, bytes);
        else move(packedFrom, fromAddress, bytes, false);
    }

    /** Copies packed bytes between ranges that do not overlap, or that are the same. The target must be writable. */
    public static void copy(Payload source, long sourceFrom, Payload target, long targetFrom, long bytes) {
        source.checkRange(sourceFrom, bytes);
        target.checkRange(targetFrom, bytes);
        if (source.address != 0) {
            target.unpack(targetFrom, source.address + sourceFrom, bytes);
        } else if (target.address != 0) {
            source.pack(sourceFrom, target.address + targetFrom, bytes);
        } else if (!source.copyBetweenLikeArrays(sourceFrom, target, targetFrom, bytes)) {
            Staging.copy(source, sourceFrom, target, targetFrom, bytes);
        }
    }

    /** The JIT often leaves the JDK's own check as a call, which takes longer than a small copy. */
    private void checkRange(long from, long length) {
        if ((from | length) < 0 || length > bytes - from) Objects.checkFromIndexSize(from, length, bytes);
    }

    private boolean copyBetweenLikeArrays(long packedFrom, Payload target, long targetFrom, long length) {
        Object from = memory;
        Object to = target.memory;
        long at = origin + packedFrom;
        long targetAt = target.origin + targetFrom;
        if (access < 0 || scattered != null || target.scattered != null) return false;
        if (from == null || to == null || from.getClass() != to.getClass()) return false;
        if (!HeapArrays.isWhole(at | targetAt | length, access)) return false;
        System.arraycopy(from, (int) (at >> access), to, (int) (targetAt >> access), (int) (length >> access));
        return true;
    }

    private void move(long packedFrom, long packedAddress, long length, boolean packing) {
        if (length == 0) return;
        Datatype type = scattered;
        if (type == null) moveRun(origin + packedFrom, packedAddress, length, packing);
        else type.layout.moveItems(this, origin, type.extent(), skip + packedFrom, packedAddress, length, packing);
    }

    void moveRun(long at, long packedAddress, long length, boolean packing) {
        if (access >= 0) {
            HeapArrays.move(Objects.requireNonNull(memory), access, at, packedAddress, length, packing);
        } else if (access == RAW) {
            OffHeap.move(at, packedAddress, length, packing);
        } else {
            Segments.move((MemorySegment) Objects.requireNonNull(memory), at, packedAddress, length, packing);
        }
    }

    void moveRuns(long at, long stride, long size, int count, long packed, long pitch, boolean packing) {
        if (access == RAW) {
            OffHeap.moveRuns(at, stride, size, count, packed, pitch, packing);
        } else if (access >= 0 && HeapArrays.movesInColumns(access, at, stride, size)) {
            HeapArrays.moveColumns(
                    Objects.requireNonNull(memory), access, at, stride, size, count, packed, pitch, packing);
        } else {
            for (int i = 0; i < count; i++) moveRun(at + i * stride, packed + i * pitch, size, packing);
        }
    }

    // Each of the attach methods returns the memory's size in bytes.

    private long attachDirect(Buffer buffer) {
        DirectBuffers.Entry entry = DirectBuffers.find(buffer);
        if (entry.closable != null) return attachSegment(entry.closable);
        attach(buffer, RAW, entry.address, entry.readOnly);
        return entry.size;
    }

    private long attachOther(@Nullable Object object) {
        if (object == null) {
            attach(null, RAW, 0, false);
            return 0;
        }
        int shift = HeapArrays.shiftOf(object);
        if (shift < 0) return attachView(object);
        attach(object, shift, 0, false);
        return (long) Array.getLength(object) << shift;
    }

    private long attachView(Object object) {
        if (object instanceof MemorySegment segment) return attachSegment(segment);
        if (!(object instanceof Buffer buffer)) {
            throw new CommException(
                    ErrorClass.BUFFER,
                    "a buffer must be a one-dimensional primitive array, a java.nio.Buffer or a MemorySegment, not "
                            + object.getClass().getTypeName());
        }
        if (!buffer.hasArray()) return attachSegment(Segments.whole(buffer));
        Object array = buffer.array();
        int shift = HeapArrays.shiftOf(array);
        attach(array, shift, (long) buffer.arrayOffset() << shift, false);
        return (long) buffer.capacity() << shift;
    }

    private long attachSegment(MemorySegment segment) {
        if (segment.isNative() && Segments.livesWhileReachable(segment)) {
            attach(segment, RAW, segment.address(), segment.isReadOnly());
        } else {
            Segments.requireAlive(segment);
            attach(segment, CHECKED, 0, segment.isReadOnly());
        }
        return segment.byteSize();
    }

    private void attach(@Nullable Object memory, int access, long start, boolean readOnly) {
        this.memory = memory;
        this.access = access;
        this.origin = start;
        this.readOnly = readOnly;
    }

    private void selectRun(long offset, long size) {
        origin += offset;
        scattered = null;
        bytes = size;
        address = access == RAW ? origin : 0;
    }

    private void selectScattered(long offset, Datatype type, long skipped, long size) {
        origin += offset;
        scattered = type;
        skip = skipped;
        bytes = size;
        address = 0;
    }

    private void selectItems(@Nullable Object given, long capacity, long byteOffset, long count, Datatype type) {
        long size = count * type.size();
        if (size == 0) {
            selectRun(0, 0);
            return;
        }
        long last = (count - 1) * type.extent();
        long low = type.trueLowerBound() + Math.min(0, last);
        long high = type.trueLowerBound() + type.trueExtent() + Math.max(0, last);
        boolean isRun = type.layout.isRun() && (count == 1 || type.extent() == type.size());
        long before = low < 0 && access != CHECKED ? Slices.bytesBefore(given) : 0;
        if (byteOffset < -low - before || byteOffset > capacity - high) {
            throw outOfBounds(count + " of " + type, byteOffset + low, byteOffset + high, capacity, isRun);
        }
        if (isRun) selectRun(byteOffset + low, size);
        else selectScattered(byteOffset, type, 0, size);
    }

    @SuppressWarnings("ReferenceEquality") // They are arrays.
    private boolean mayShareMemory(Payload other) {
        if (access >= 0 && other.access >= 0) return memory == other.memory;
        return (access >= 0 || isHiddenArray()) == (other.access >= 0 || other.isHiddenArray());
    }

    private boolean isHiddenArray() {
        return access == CHECKED && memory instanceof MemorySegment segment && !segment.isNative();
    }

    private static long lowest(Payload[] payloads, int from, int to) {
        long lowest = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            if (payloads[i].bytes > 0) lowest = Math.min(lowest, payloads[i].edge(false));
        }
        return lowest;
    }

    private static long highest(Payload[] payloads, int from, int to) {
        long highest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            if (payloads[i].bytes > 0) highest = Math.max(highest, payloads[i].edge(true));
        }
        return highest;
    }

    /** Where the data starts or ends: an address, or an offset into an array. */
    private long edge(boolean end) {
        long start = access == CHECKED && memory instanceof MemorySegment segment ? segment.address() + origin : origin;
        Datatype type = scattered;
        if (type == null) return end ? start + bytes : start;
        long last = lastItem(type);
        return start + type.trueLowerBound() + (end ? type.trueExtent() + Math.max(0, last) : Math.min(0, last));
    }

    private long lastItem(Datatype type) {
        return (skip + bytes - 1) / type.size() * type.extent();
    }

    private CommException outOfBounds(String data, long low, long high, long capacity, boolean isRun) {
        boolean missing = memory == null;
        boolean onHeap = access >= 0;
        clear();
        if (missing) return new CommException(ErrorClass.BUFFER, "the buffer is null, but must hold " + data);
        return new BufferBoundsException(
                "the buffer has " + capacity + " bytes, but " + data + " needs bytes " + low + " to " + high,
                isRun && onHeap);
    }

    private static CommException badCount(long count, Datatype type) {
        return new CommException(
                ErrorClass.COUNT, "count " + count + (count < 0 ? " is negative" : " is too large for " + type));
    }
}
