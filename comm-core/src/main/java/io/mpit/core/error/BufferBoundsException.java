package io.mpit.core.error;

/** The data that a call describes lies partly outside its buffer. The class is {@link ErrorClass#BUFFER}. */
public final class BufferBoundsException extends CommException {
    private static final long serialVersionUID = 1;

    private final boolean contiguousOnHeap;

    public BufferBoundsException(String message, boolean contiguousOnHeap) {
        super(ErrorClass.BUFFER, message);
        this.contiguousOnHeap = contiguousOnHeap;
    }

    /** Whether the data has no gaps and the buffer is an array, or wraps one. */
    public boolean isContiguousOnHeap() {
        return contiguousOnHeap;
    }
}
