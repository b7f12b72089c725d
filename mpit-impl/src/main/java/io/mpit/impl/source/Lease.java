package io.mpit.impl.source;

/** Something held in a process on a tool's behalf. Closing it never fails, and is done once. */
public interface Lease extends AutoCloseable {
    Lease NONE = new Lease() {
        @Override
        public void close() {}
    };

    @Override
    void close();
}
