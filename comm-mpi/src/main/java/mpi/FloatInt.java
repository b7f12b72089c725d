package mpi;

/** Reads and writes {@link MPI#FLOAT_INT} pairs. The one instance is {@link MPI#floatInt}. */
public final class FloatInt extends Struct {
    private final int valueField = addFloat();
    private final int indexField = addInt();

    FloatInt() {}

    @Override
    protected FloatInt.Data newData() {
        return new FloatInt.Data();
    }

    /** A live view of one pair. */
    public final class Data extends Struct.Data {
        public float getValue() {
            return getFloat(valueField);
        }

        public void putValue(float value) {
            putFloat(valueField, value);
        }

        public int getIndex() {
            return getInt(indexField);
        }

        public void putIndex(int index) {
            putInt(indexField, index);
        }
    }
}
