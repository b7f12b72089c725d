package mpi;

/** Reads and writes {@link MPI#LONG_INT} pairs. The one instance is {@link MPI#longInt}. */
public final class LongInt extends Struct {
    private final int valueField = addLong();
    private final int indexField = addInt();

    LongInt() {}

    @Override
    protected LongInt.Data newData() {
        return new LongInt.Data();
    }

    /** A live view of one pair. */
    public final class Data extends Struct.Data {
        public long getValue() {
            return getLong(valueField);
        }

        public void putValue(long value) {
            putLong(valueField, value);
        }

        public int getIndex() {
            return getInt(indexField);
        }

        public void putIndex(int index) {
            putInt(indexField, index);
        }
    }
}
