package mpi;

import io.mpit.core.StatusFactory;

/** What a receive or a probe found, or how a request ended. */
public final class Status {
    static final StatusFactory<Status> FACTORY = new Factory();

    private final int source;
    private final int tag;
    private long bytes;
    private boolean cancelled;
    private int error = MPI.SUCCESS;
    private int index;

    private Status(int source, int tag, long bytes, boolean cancelled) {
        this.source = source;
        this.tag = tag;
        this.bytes = bytes;
        this.cancelled = cancelled;
    }

    /** That of a null or inactive request. */
    static Status empty() {
        return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, 0, false);
    }

    public int getSource() {
        return source;
    }

    public int getTag() {
        return tag;
    }

    /** {@link MPI#SUCCESS}, unless {@link Request#getStatus} found a failure. Other calls raise theirs. */
    public int getError() {
        return error;
    }

    /** The request's place in the array, after a call for any or some requests; otherwise 0. */
    public int getIndex() {
        return index;
    }

    public boolean isCancelled() throws MPIException {
        Library.check();
        return cancelled;
    }

    public void setCancelled(boolean flag) throws MPIException {
        Library.check();
        cancelled = flag;
    }

    /** The items in the message, or {@link MPI#UNDEFINED} if that is not a whole number. */
    public int getCount(Datatype type) throws MPIException {
        return orUndefined(type.usable().countIn(bytes));
    }

    /** The primitive values in the message, which may end inside an item. */
    public int getElements(Datatype type) throws MPIException {
        return orUndefined(type.usable().elementsIn(bytes));
    }

    public Count getElementsX(Datatype type) throws MPIException {
        long elements = type.usable().elementsIn(bytes);
        return new Count(elements < 0 ? MPI.UNDEFINED : elements);
    }

    /** Makes {@link #getElements} answer {@code count} for this type. */
    public void setElements(Datatype type, int count) throws MPIException {
        setElementsX(type, new Count(count));
    }

    public void setElementsX(Datatype type, Count count) throws MPIException {
        var layout = type.usable();
        if (count.getCount() < 0) throw Errors.raise(MPI.ERR_COUNT, "count " + count.getCount() + " is negative");
        bytes = layout.bytesOfElements(count.getCount());
    }

    Status withIndex(int place) {
        index = place;
        return this;
    }

    Status withError(int errorClass) {
        error = errorClass;
        return this;
    }

    private static int orUndefined(long count) {
        return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
    }

    /** As a lambda it would slow a program's first receive by milliseconds. */
    private static final class Factory implements StatusFactory<Status> {
        @Override
        public Status make(int source, int tag, long bytes, boolean cancelled) {
            return new Status(source, tag, bytes, cancelled);
        }
    }
}
