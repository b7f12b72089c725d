package mpi;

/** Reads and writes {@link MPI#INT2} pairs. The one instance is {@link MPI#int2}. */
public final class Int2 extends Struct {
    private final int valueField = addInt();
    private final int indexField = addInt();

    Int2() {}

    @Override
    protected Int2.Data newData() {
        return new Int2.Data();
    }

    /** A live view of one pair. */
    public final class Data extends Struct.Data {
        public int getValue() {
            return getInt(valueField);
        }

        public void putValue(int value) {
            putInt(valueField, value);
        }

        public int getIndex() {
            return getInt(indexField);
        }

        public void putIndex(int index) {
            putInt(indexField, index);
        }
    }
}
