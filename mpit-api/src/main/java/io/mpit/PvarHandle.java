package io.mpit;

import org.HdrHistogram.Histogram;

/**
 * One measurement. While started, a sum adds up, a watermark follows the extreme and a gauge follows the live value;
 * while stopped, each holds. Reading a number, or into the caller's array, takes no lock and allocates nothing,
 * unless the pvar is polled or the process is reached through JMX.
 */
public interface PvarHandle extends AutoCloseable {
    Pvar pvar();

    /** The number of elements. */
    int count();

    void start();

    void stop();

    /** Takes a sum to 0, and anything else to the present level. */
    void reset();

    /** The value of a scalar; for a histogram, the number of values recorded. */
    long readLong();

    double readDouble();

    /** Fills the first {@link #count} elements. */
    void read(long[] values);

    /** The whole value, whatever its shape. */
    Value read();

    default Histogram readHistogram() {
        return read().asBuckets().toHistogram();
    }

    /** Reads a scalar and resets it in one step, so that no update is lost. */
    long readReset();

    /** Reads a value of any shape and resets it in one step. */
    Value readResetValue();

    /** Replaces a sum or a watermark, in this handle only. Takes one value for each element. */
    void write(long... values);

    @Override
    void close();
}
