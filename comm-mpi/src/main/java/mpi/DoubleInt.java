package mpi;

/** Reads and writes {@link MPI#DOUBLE_INT} pairs. The one instance is {@link MPI#doubleInt}. */
public final class DoubleInt extends Struct {
    private final int valueField = addDouble();
    private final int indexField = addInt();

    DoubleInt() {}

    @Override
    protected DoubleInt.Data newData() {
        return new DoubleInt.Data();
    }

    /** A live view of one pair. */
    public final class Data extends Struct.Data {
        public double getValue() {
            return getDouble(valueField);
        }

        public void putValue(double value) {
            putDouble(valueField, value);
        }

        public int getIndex() {
            return getInt(indexField);
        }

        public void putIndex(int index) {
            putInt(indexField, index);
        }
    }
}
