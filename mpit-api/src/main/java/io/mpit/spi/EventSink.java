package io.mpit.spi;

/** Takes events on the threads that raise them. It never throws. */
public interface EventSink {
    void accept(int type, long time, long thread, long a, long b, long c, long d, long e, long f, long g);

    /** Events were lost on their way from another process. */
    void lost(long count);
}
