package io.mpit.provider;

import io.mpit.Pvar;
import io.mpit.ValueType;
import io.mpit.spi.Block;
import io.mpit.spi.Warnings;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is kept elsewhere and asked for. The supplier is called on any thread: also by {@link #from} and, for a
 * sum, by closing its object. So it must not take a lock that their callers hold.
 */
public final class Polled extends PageCell {
    private final Block block;
    private final int slot;
    private final Pvar pvar;
    private volatile @Nullable LongSupplier source;

    Polled(Block block, int slot, Pvar pvar) {
        super(block.locate(slot));
        this.block = block;
        this.slot = slot;
        this.pvar = pvar;
    }

    public void from(LongSupplier supplier) {
        poll(isReal() ? () -> Double.doubleToRawLongBits((double) supplier.getAsLong()) : supplier);
    }

    public void fromDouble(DoubleSupplier supplier) {
        poll(() -> isReal() ? Double.doubleToRawLongBits(supplier.getAsDouble()) : Math.round(supplier.getAsDouble()));
    }

    private boolean isReal() {
        return pvar.datatype() == ValueType.DOUBLE;
    }

    private void poll(LongSupplier words) {
        source = words;
        refresh();
        block.poll(slot, this::refresh);
    }

    private void refresh() {
        LongSupplier present = source;
        try {
            if (present != null) {
                store(present.getAsLong());
            }
        } catch (RuntimeException | Error e) {
            Warnings.failed("polling " + pvar.name(), e);
        }
    }

    private synchronized void store(long value) {
        // Two polls may overtake each other, and a sum must never fall.
        if (!pvar.isSum() || value - MEMORY.get(word) > 0) {
            MEMORY.set(word, value);
        }
    }

    @Override
    void detach() {
        if (pvar.isSum()) {
            refresh();
        }
        synchronized (this) {
            source = null;
            super.detach();
        }
    }
}
