package mpi;

/** Reads and writes {@link MPI#SHORT_INT} pairs. The one instance is {@link MPI#shortInt}. */
public final class ShortInt extends Struct {
    private final int valueField = addShort();
    private final int indexField = setOffset(Integer.BYTES).addInt();

    ShortInt() {}

    @Override
    protected ShortInt.Data newData() {
        return new ShortInt.Data();
    }

    /** A live view of one pair. */
    public final class Data extends Struct.Data {
        public short getValue() {
            return getShort(valueField);
        }

        public void putValue(short value) {
            putShort(valueField, value);
        }

        public int getIndex() {
            return getInt(indexField);
        }

        public void putIndex(int index) {
            putInt(indexField, index);
        }
    }
}
