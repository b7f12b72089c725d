package io.mpit.provider;

/**
 * The lock under which an object's levels move. A tool's thread takes it briefly to start a watermark or to write one
 * of the object's cvars. It need not be reentrant: no call that a provider makes takes it.
 */
public interface WriterLock {
    void lock();

    void unlock();
}
