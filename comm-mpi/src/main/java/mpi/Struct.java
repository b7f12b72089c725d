package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a record, from which come its datatype and typed views of such records in a buffer.
 *
 * <p>Each {@code add} call returns the byte offset of the new field, which a {@link Data} takes as {@code field}. Fields
 * follow one another with no padding; the extent is padded to the largest alignment. The first use closes the layout.
 *
 * <pre>{@code
 * class Particle extends Struct {
 *     final int mass = addDouble(), position = addDouble(3);
 *
 *     protected Data newData() { return new Data(); }
 *
 *     class Data extends Struct.Data {
 *         double mass() { return getDouble(mass); }
 *         void moveTo(int axis, double x) { putDouble(position, axis, x); }
 *     }
 * }
 * }</pre>
 */
// Programs rely on the caller choosing the view's type, as in `Particle.Data p = particle.getData(buffer)`.
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
public abstract class Struct {
    private record Member(Datatype type, int length, int offset) {}

    private final List<Member> members = new ArrayList<>();
    private int nextOffset;
    private int stride;
    private volatile @Nullable Datatype datatype;

    public Struct() {}

    /** Makes an unbound view, which {@code getData} then points at a record. */
    protected abstract Data newData();

    public final int addByte() {
        return addByte(1);
    }

    public final int addByte(int length) {
        return add(MPI.BYTE, length);
    }

    public final int addChar() {
        return addChar(1);
    }

    public final int addChar(int length) {
        return add(MPI.CHAR, length);
    }

    public final int addShort() {
        return addShort(1);
    }

    public final int addShort(int length) {
        return add(MPI.SHORT, length);
    }

    public final int addInt() {
        return addInt(1);
    }

    public final int addInt(int length) {
        return add(MPI.INT, length);
    }

    public final int addLong() {
        return addLong(1);
    }

    public final int addLong(int length) {
        return add(MPI.LONG, length);
    }

    public final int addFloat() {
        return addFloat(1);
    }

    public final int addFloat(int length) {
        return add(MPI.FLOAT, length);
    }

    public final int addDouble() {
        return addDouble(1);
    }

    public final int addDouble(int length) {
        return add(MPI.DOUBLE, length);
    }

    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    public final int addStruct(Struct struct, int length) throws MPIException {
        return add(struct.getType(), length);
    }

    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    public final int addData(Datatype type, int length) throws MPIException {
        type.usable();
        return add(type, length);
    }

    /** Moves the next field forward to byte {@code offset}. */
    public final Struct setOffset(int offset) {
        checkOpen();
        if (offset < nextOffset) {
            throw new IllegalArgumentException("offset " + offset + " is before the next free byte, " + nextOffset);
        }
        nextOffset = offset;
        return this;
    }

    /** The distance in bytes from one record to the next. */
    public final int getExtent() throws MPIException {
        getType();
        return stride;
    }

    /** The committed datatype of one record. */
    public final Datatype getType() throws MPIException {
        Datatype built = datatype;
        return built != null ? built : build();
    }

    public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
        return getData(buffer, 0);
    }

    /** A live view of record {@code index}, in the buffer's byte order. */
    public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
        return (T) view(buffer, Math.multiplyExact(index, getExtent()));
    }

    public final <T extends Data> T getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    /** A live view of record {@code index}, in native byte order. */
    public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
        return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
    }

    private int add(Datatype type, int length) {
        checkOpen();
        if (length < 0) throw new IllegalArgumentException("length " + length + " is negative");
        int offset = nextOffset;
        nextOffset = Math.toIntExact(offset + length * type.extentBytes());
        members.add(new Member(type, length, offset));
        return offset;
    }

    private void checkOpen() {
        if (datatype != null) throw new AssertionError("the struct is in use, so its layout can no longer change");
    }

    private Datatype build() throws MPIException {
        synchronized (members) {
            Datatype built = datatype;
            if (built != null) return built;
            int[] lengths = new int[members.size()];
            int[] offsets = new int[members.size()];
            Datatype[] types = new Datatype[members.size()];
            for (int i = 0; i < types.length; i++) {
                lengths[i] = members.get(i).length;
                offsets[i] = members.get(i).offset;
                types[i] = members.get(i).type;
            }
            built = Datatype.createStruct(lengths, offsets, types);
            built.commit();
            stride = built.getExtent();
            datatype = built;
            return built;
        }
    }

    private Data view(ByteBuffer buffer, int start) {
        Data data = newData();
        data.buffer = buffer;
        data.start = start;
        return data;
    }

    @SuppressWarnings("ReferenceEquality") // A datatype is a handle.
    private boolean hasField(@Nullable Datatype type, int field) {
        for (Member member : members) {
            if (member.offset == field && member.type == type) return true;
        }
        return false;
    }

    /**
     * A live view of one record. An {@code index} selects an element of an array field. With assertions on, each access
     * checks that the field has the type asked for.
     */
    public abstract class Data {
        @SuppressWarnings("NullAway.Init") // Programs construct a view and getData binds it.
        private ByteBuffer buffer;

        private int start;

        public Data() {}

        /** A buffer that starts at this record, to pass to a call. */
        public final ByteBuffer getBuffer() {
            return bufferAt(start);
        }

        /** A buffer that starts at a field. */
        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return bufferAt(locate(type, field, 0));
        }

        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return bufferAt(locate(type, field, index));
        }

        /** A view of a record nested in this one. */
        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field, int index) {
            Struct nested = struct;
            assert hasField(nested.datatype, field) : "no such struct was added at offset " + field;
            return (D) nested.view(buffer, start + field + index * nested.stride);
        }

        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        protected final byte getByte(int field, int index) {
            return buffer.get(locate(MPI.BYTE, field, index));
        }

        protected final void putByte(int field, byte value) {
            putByte(field, 0, value);
        }

        protected final void putByte(int field, int index, byte value) {
            buffer.put(locate(MPI.BYTE, field, index), value);
        }

        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        protected final char getChar(int field, int index) {
            return buffer.getChar(locate(MPI.CHAR, field, index));
        }

        protected final void putChar(int field, char value) {
            putChar(field, 0, value);
        }

        protected final void putChar(int field, int index, char value) {
            buffer.putChar(locate(MPI.CHAR, field, index), value);
        }

        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        protected final short getShort(int field, int index) {
            return buffer.getShort(locate(MPI.SHORT, field, index));
        }

        protected final void putShort(int field, short value) {
            putShort(field, 0, value);
        }

        protected final void putShort(int field, int index, short value) {
            buffer.putShort(locate(MPI.SHORT, field, index), value);
        }

        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        protected final int getInt(int field, int index) {
            return buffer.getInt(locate(MPI.INT, field, index));
        }

        protected final void putInt(int field, int value) {
            putInt(field, 0, value);
        }

        protected final void putInt(int field, int index, int value) {
            buffer.putInt(locate(MPI.INT, field, index), value);
        }

        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        protected final long getLong(int field, int index) {
            return buffer.getLong(locate(MPI.LONG, field, index));
        }

        protected final void putLong(int field, long value) {
            putLong(field, 0, value);
        }

        protected final void putLong(int field, int index, long value) {
            buffer.putLong(locate(MPI.LONG, field, index), value);
        }

        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        protected final float getFloat(int field, int index) {
            return buffer.getFloat(locate(MPI.FLOAT, field, index));
        }

        protected final void putFloat(int field, float value) {
            putFloat(field, 0, value);
        }

        protected final void putFloat(int field, int index, float value) {
            buffer.putFloat(locate(MPI.FLOAT, field, index), value);
        }

        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        protected final double getDouble(int field, int index) {
            return buffer.getDouble(locate(MPI.DOUBLE, field, index));
        }

        protected final void putDouble(int field, double value) {
            putDouble(field, 0, value);
        }

        protected final void putDouble(int field, int index, double value) {
            buffer.putDouble(locate(MPI.DOUBLE, field, index), value);
        }

        private int locate(Datatype type, int field, int index) {
            assert hasField(type, field) : "no field of that type was added at offset " + field;
            return start + field + (int) (index * type.extentBytes());
        }

        private ByteBuffer bufferAt(int offset) {
            return offset == 0 ? buffer : MPI.slice(buffer, offset);
        }
    }
}
