package io.mpit.impl.session;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.PvarHandle;
import io.mpit.Value;
import io.mpit.ValueType;
import io.mpit.impl.page.Plan;
import io.mpit.impl.page.Reading;
import io.mpit.impl.source.Control;
import io.mpit.impl.source.Lease;
import io.mpit.impl.source.Mark;
import io.mpit.impl.source.Source;
import org.jspecify.annotations.Nullable;

/**
 * A pvar handle. Changes are serialised and each swaps in a new immutable state; a read takes no lock, and tries again if
 * the state changed under it.
 */
final class Measurement implements PvarHandle, Resources.Held {
    private static final State FREED = new State(new long[0], null, null);

    /**
     * While stopped, {@code held} is the value. While running, it is what to add to a sum's total, or what to fold into
     * a mark.
     */
    private static final class State {
        final long[] held;
        final long first;

        /** Null while stopped. */
        final @Nullable Lease running;

        final @Nullable Mark mark;

        /** The reading's plan, kept here to shorten the next read of a running integer. Any thread may replace it. */
        @Nullable
        Plan plan;

        State(long[] held, @Nullable Lease running, @Nullable Mark mark) {
            this.held = held;
            this.first = held.length == 0 ? 0 : held[0];
            this.running = running;
            this.mark = mark;
        }
    }

    private final PvarSession session;
    private final Pvar pvar;
    private final long serial;
    private final Lease pin;

    /** For a watermark, its level. */
    private final Reading reading;

    private final int count;
    private final boolean scalar;
    private final boolean wholeScalar;
    private final boolean watermark;
    private volatile State state;

    /** Whether a watermark's next start takes the level afresh, and does not keep the mark that it holds. */
    private boolean afresh = true;

    Measurement(PvarSession session, Pvar pvar, long serial, Lease pin) {
        this.session = session;
        this.pvar = pvar;
        this.serial = serial;
        this.pin = pin;
        this.watermark = pvar.pvarClass().isWatermark();
        Source source = session.resources.source;
        this.reading = watermark ? source.level(pvar, serial) : source.reading(pvar, serial);
        this.count = reading.count();
        this.scalar = pvar.shape() == Pvar.Shape.SCALAR;
        this.wholeScalar = scalar && pvar.datatype() != ValueType.DOUBLE;
        this.state = new State(startingValue(), null, null);
    }

    @Override
    public Pvar pvar() {
        return pvar;
    }

    @Override
    public int count() {
        present();
        return count;
    }

    @Override
    public long readLong() {
        State seen = state;
        Plan plan = seen.plan;
        if (plan != null) {
            long sum = plan.sum();
            if (sum != Plan.UNKNOWN && state == seen) return sum + seen.first;
        }
        return wholeScalar ? word() : scalar ? Math.round(readDouble()) : read().asLong();
    }

    @Override
    public double readDouble() {
        return scalar ? Value.toDouble(pvar.datatype(), word()) : read().asDouble();
    }

    private long word() {
        while (true) {
            State seen = state;
            long value = seen.running == null || watermark ? heldOrMarked(seen) : followed(seen);
            if (state == seen) {
                return value;
            }
        }
    }

    private long followed(State seen) {
        long value = reading.load() + seen.first;
        Plan plan = reading.plan();
        if (wholeScalar && seen.plan != plan) seen.plan = plan;
        return value;
    }

    private long heldOrMarked(State seen) {
        check(seen);
        return seen.mark == null ? seen.first : extreme(seen.first, seen.mark.read());
    }

    @Override
    public void read(long[] values) {
        if (values == null || values.length < count) {
            present();
            throw new MpitException(ErrorCode.INVALID, pvar.name() + " needs an array of " + count);
        }
        if (scalar) {
            values[0] = word();
            return;
        }
        State seen;
        do {
            seen = state;
            if (seen.running == null) {
                System.arraycopy(check(seen).held, 0, values, 0, count);
            } else {
                reading.load(values);
                add(values, seen.held, 1);
            }
        } while (state != seen);
    }

    @Override
    public Value read() {
        long[] values = new long[count];
        read(values);
        return new Value(pvar, values);
    }

    @Override
    public synchronized void start() {
        checkStartable();
        run();
    }

    synchronized void run() {
        State old = present();
        if (old.running != null) {
            return;
        }
        Control control = session.resources.source.control();
        Lease enabled = control.enable(pvar);
        try {
            if (watermark) {
                state = new State(afresh ? zero() : old.held, enabled, control.mark(pvar, serial));
                afresh = false;
            } else {
                state = new State(pvar.isSum() ? add(old.held.clone(), live(), -1) : zero(), enabled, null);
            }
        } catch (RuntimeException e) {
            enabled.close();
            throw e;
        }
    }

    @Override
    public synchronized void stop() {
        State old = checkStartable();
        if (old.running != null) {
            state = new State(read().asLongs(), null, null);
            release(old);
        }
    }

    @Override
    public synchronized void reset() {
        checkWritable();
        exchange();
    }

    @Override
    public long readReset() {
        checkAtomic();
        if (pvar.shape() == Pvar.Shape.ARRAY) {
            throw new MpitException(ErrorCode.INVALID, pvar.name() + " is an array");
        }
        return readResetValue().asLong();
    }

    @Override
    public synchronized Value readResetValue() {
        checkAtomic();
        return new Value(pvar, exchange());
    }

    /** Resets, and returns the value before. The live value is read once, so no update falls between the two. */
    private long[] exchange() {
        State old = state;
        if (old.running == null) {
            state = new State(startingValue(), null, null);
            afresh = true;
            return old.held;
        }
        if (old.mark != null) {
            long before = extreme(old.first, old.mark.restart());
            state = new State(zero(), old.running, old.mark);
            return new long[] {before};
        }
        long[] now = live();
        if (pvar.isSum()) {
            state = new State(add(new long[count], now, -1), old.running, null);
        }
        return add(now, old.held, 1);
    }

    @Override
    public synchronized void write(long... values) {
        State old = checkWritable();
        if (!pvar.isSum() && !watermark) {
            throw new MpitException(
                    ErrorCode.PVAR_NO_WRITE, pvar.name() + " follows a live value and cannot be written");
        }
        if (values == null || values.length != count || (watermark && values[0] < 0)) {
            throw new MpitException(
                    ErrorCode.INVALID, pvar.name() + " needs " + count + " values that are not negative");
        }
        long[] held = values.clone();
        if (old.mark != null) {
            old.mark.restart();
        } else if (old.running != null) {
            add(held, live(), -1);
        }
        state = new State(held, old.running, old.mark);
        afresh = false;
    }

    @Override
    public synchronized void close() {
        if (state == FREED) {
            throw session.resources.freed();
        }
        free();
    }

    @Override
    public synchronized void free() {
        State old = state;
        if (old != FREED) {
            state = FREED;
            release(old);
            reading.close();
            pin.close();
            session.forget(this);
            session.resources.forget(this);
        }
    }

    private static void release(State old) {
        if (old.mark != null) {
            old.mark.close();
        }
        if (old.running != null) {
            old.running.close();
        }
    }

    private long[] startingValue() {
        return pvar.isSum() ? zero() : live();
    }

    /** What changes nothing when it is added to a sum or folded into a mark. */
    private long[] zero() {
        long[] zero = new long[count];
        if (watermark) {
            zero[0] = pvar.pvarClass() == PvarClass.HIGHWATERMARK ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return zero;
    }

    private long extreme(long a, long b) {
        return pvar.pvarClass() == PvarClass.HIGHWATERMARK ? Math.max(a, b) : Math.min(a, b);
    }

    private long[] live() {
        long[] values = new long[count];
        reading.load(values);
        return values;
    }

    private long[] add(long[] sums, long[] amounts, int sign) {
        for (int i = 0; i < count; i++) {
            sums[i] += sign * amounts[i];
        }
        return sums;
    }

    private State present() {
        return check(state);
    }

    private State check(State seen) {
        if (seen == FREED) {
            throw session.resources.freed();
        }
        if (!reading.isActive()) {
            throw Resources.withdrawn(pvar, ErrorCode.INVALID_HANDLE);
        }
        return seen;
    }

    private State checkStartable() {
        return refuseIf(
                pvar.isContinuous(), ErrorCode.PVAR_NO_STARTSTOP, " is continuous: it cannot be started or stopped");
    }

    private State checkWritable() {
        return refuseIf(pvar.isReadonly(), ErrorCode.PVAR_NO_WRITE, " is readonly");
    }

    private void checkAtomic() {
        refuseIf(!pvar.isAtomic(), ErrorCode.PVAR_NO_ATOMIC, " cannot be read and reset in one step");
        checkWritable();
    }

    private State refuseIf(boolean refused, ErrorCode code, String why) {
        State seen = present();
        if (refused) {
            throw new MpitException(code, pvar.name() + why);
        }
        return seen;
    }
}
