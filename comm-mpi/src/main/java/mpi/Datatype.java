package mpi;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one item of a message lies in memory. A derived type must be committed before it is used to communicate.
 *
 * <p>Sizes and bounds are reported in <em>base elements</em>: those of the primitive array that the type suits. A derived
 * type has the base of the type that it was made from, and a struct has base {@code byte}.
 */
public final class Datatype implements Freeable, Cloneable {
    private final io.mpit.core.data.Datatype layout;
    private final boolean predefined;

    /** The primitive type of the base element, and its size. */
    final Class<?> base;

    final int baseBytes;

    /** The layout while the type may be used to communicate, so that a send checks one field. */
    private io.mpit.core.data.@Nullable Datatype committed;

    private boolean freed;
    private String name = "";
    private @Nullable Attributes attributes;

    private Datatype(io.mpit.core.data.Datatype layout, Class<?> base, boolean predefined) {
        this.layout = layout;
        this.base = base;
        this.baseBytes = bytesOf(base);
        this.predefined = predefined;
    }

    static Datatype predefined(String name, io.mpit.core.data.Datatype layout, Class<?> base) {
        Datatype type = new Datatype(layout, base, true);
        type.name = name;
        type.committed = layout;
        return type;
    }

    static Datatype none() {
        Datatype type = new Datatype(io.mpit.core.data.Datatype.BYTE, byte.class, true);
        type.freed = true;
        return type;
    }

    /** {@code count} items, one after another. */
    public static Datatype createContiguous(int count, Datatype old) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.contiguous(count, old.layout));
    }

    /** {@code count} blocks of items, whose starts are {@code stride} items apart. */
    public static Datatype createVector(int count, int blockLength, int stride, Datatype old) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.vector(count, blockLength, old.span(stride), old.layout));
    }

    /** As {@link #createVector}, with the stride in bytes. */
    public static Datatype createHVector(int count, int blockLength, int stride, Datatype old) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.vector(count, blockLength, stride, old.layout));
    }

    /** Blocks of items at displacements that count items. */
    public static Datatype createIndexed(int[] blockLengths, int[] displs, Datatype old) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.indexed(blockLengths, old.spans(displs), old.layout));
    }

    /** As {@link #createIndexed}, with the displacements in bytes. */
    public static Datatype createHIndexed(int[] blockLengths, int[] displs, Datatype old) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.indexed(blockLengths, MPI.BYTE.spans(displs), old.layout));
    }

    /** Blocks of different types, at displacements in bytes. */
    public static Datatype createStruct(int[] blockLengths, int[] displs, Datatype[] types) throws MPIException {
        var layouts = new io.mpit.core.data.Datatype[Math.min(blockLengths.length, types.length)];
        for (int i = 0; i < layouts.length; i++) layouts[i] = types[i].usable();
        return derive(MPI.BYTE, () -> io.mpit.core.data.Datatype.struct(blockLengths, MPI.BYTE.spans(displs), layouts));
    }

    /** The same data with another lower bound and extent, both in bytes. */
    public static Datatype createResized(Datatype old, int lb, int extent) throws MPIException {
        return derive(old, () -> io.mpit.core.data.Datatype.resized(old.layout, lb, extent));
    }

    private static Datatype derive(Datatype like, Supplier<io.mpit.core.data.Datatype> layout) throws MPIException {
        like.usable();
        try {
            return new Datatype(layout.get(), like.base, false);
        } catch (CommException e) {
            throw Errors.raise(e);
        }
    }

    public int getLb() throws MPIException {
        return inBaseElements(usable().lowerBound());
    }

    /** The distance from one item to the next. */
    public int getExtent() throws MPIException {
        return inBaseElements(usable().extent());
    }

    /** Where the data starts, whatever bounds {@link #createResized} has set. */
    public int getTrueLb() throws MPIException {
        return inBaseElements(usable().trueLowerBound());
    }

    /** The distance from the start of the data to its end. */
    public int getTrueExtent() throws MPIException {
        return inBaseElements(usable().trueExtent());
    }

    /** The data of one item, without its gaps. */
    public int getSize() throws MPIException {
        return inBaseElements(usable().size());
    }

    public void commit() throws MPIException {
        committed = usable();
    }

    /** Operations in progress, and types made from this one, are not affected. */
    @Override
    public void free() throws MPIException {
        Library.check();
        if (freed) return;
        if (predefined) throw Errors.raise(MPI.ERR_TYPE, name + " is predefined and cannot be freed");
        freed = true;
        committed = null;
        attributes = null;
    }

    public boolean isNull() {
        return freed;
    }

    /** A copy with the same attributes, which is committed if this type is. */
    public Datatype dup() throws MPIException {
        Datatype copy = new Datatype(usable(), base, false);
        copy.committed = committed;
        copy.attributes = attributes().copy();
        return copy;
    }

    /** As {@link #dup}, but a failure is unchecked. */
    @Override
    public Datatype clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public void setName(String name) throws MPIException {
        usable();
        this.name = Attributes.shorten(name);
    }

    public String getName() throws MPIException {
        usable();
        return name;
    }

    public static int createKeyval() throws MPIException {
        return Attributes.createKey(Datatype.class);
    }

    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(Datatype.class, keyval);
    }

    /** Keeps a serialised snapshot of the value. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        attributes().set(keyval, value, MPI.COMM_WORLD.errhandler);
    }

    /** A fresh copy of the value, or null if none is set. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes().get(keyval, MPI.COMM_WORLD.errhandler);
    }

    public void deleteAttr(int keyval) throws MPIException {
        attributes().delete(keyval, MPI.COMM_WORLD.errhandler);
    }

    /** The layout, for a call that communicates and so hands a failure to its communicator's handler. */
    io.mpit.core.data.Datatype committed() {
        io.mpit.core.data.Datatype ready = committed;
        if (ready == null) throw notCommitted();
        return ready;
    }

    /** The layout, committed or not, for a call that has no communicator. */
    io.mpit.core.data.Datatype usable() throws MPIException {
        Library.check();
        if (freed) throw Errors.raise(notCommitted());
        return layout;
    }

    long extentBytes() {
        return layout.extent();
    }

    private CommException notCommitted() {
        return new CommException(
                ErrorClass.TYPE, freed ? "the datatype is null or has been freed" : "the datatype is not committed");
    }

    /** The bytes that so many items span. */
    private long span(int items) {
        long bytes = items * layout.extent();
        if (items != 0 && bytes / items != layout.extent()) {
            throw new CommException(ErrorClass.ARG, "a displacement of " + items + " items is too large");
        }
        return bytes;
    }

    private long[] spans(int[] items) {
        long[] bytes = new long[items.length];
        for (int i = 0; i < bytes.length; i++) bytes[i] = span(items[i]);
        return bytes;
    }

    private static int bytesOf(Class<?> primitive) {
        if (primitive == long.class || primitive == double.class) return Long.BYTES;
        if (primitive == int.class || primitive == float.class) return Integer.BYTES;
        return primitive == short.class || primitive == char.class ? Short.BYTES : Byte.BYTES;
    }

    private int inBaseElements(long bytes) {
        long elements = bytes / baseBytes;
        return elements == (int) elements ? (int) elements : MPI.UNDEFINED;
    }

    private synchronized Attributes attributes() throws MPIException {
        usable();
        if (attributes == null) attributes = new Attributes(Datatype.class, false);
        return attributes;
    }
}
