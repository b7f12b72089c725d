package io.mpit.provider;

import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.spi.Registry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The value of a cvar, for the process or for one object. Reading it is one load.
 *
 * <p>A tool's write first meets {@link #freeze} and {@link #onlyWhen}, then has its value checked, then goes through
 * {@link #onWrite}. For an object with a lock, all of that happens under the lock.
 *
 * @param <T> the type of the value
 */
public final class Setting<T> extends Cell {
    private record Condition(String description, BooleanSupplier holds) {}

    private final SettingFamily<T> family;
    private final @Nullable Published object;
    private final List<Condition> conditions = new CopyOnWriteArrayList<>();
    private final List<Consumer<? super T>> hooks = new CopyOnWriteArrayList<>();
    private volatile @Nullable String frozenBecause;
    private volatile String text;
    private volatile T value;
    private volatile long number;

    Setting(SettingFamily<T> family, @Nullable Published object, String text) {
        this.family = family;
        this.object = object;
        this.text = text;
        this.value = family.valueOf(text);
        this.number = family.numberOf(text);
    }

    public T get() {
        return value;
    }

    /** An integer, bytes, nanoseconds, or the position of a choice. */
    public long asLong() {
        return number;
    }

    /** The value of a flag. */
    public boolean isOn() {
        return number != 0;
    }

    public Cvar cvar() {
        return family.info();
    }

    /** An object's own value, the same on every call. It starts as that of the process. */
    public Setting<T> of(Published owner) {
        return family.of(owner);
    }

    /** Changes the value as its owner: whatever the scope, and without conditions, hooks or the writer's lock. */
    public void set(T newValue) {
        Object plain = newValue instanceof Duration duration ? duration.toNanos() : newValue;
        store(cvar().parse(plain instanceof Enum<?> constant ? constant.name() : plain.toString()));
    }

    /** Replaces the default with one that is known only at run time. A value that a user or a tool has chosen stays. */
    public void setUnlessGiven(T betterDefault) {
        if (Settings.given(cvar()) == null && text.equals(cvar().defaultValue())) {
            set(betterDefault);
        }
    }

    /** Refuses all further writes with {@code CVAR_SET_NEVER}. The reason ends the message: "Init has read it". */
    public void freeze(String reason) {
        frozenBecause = reason;
    }

    /** Refuses writes with {@code CVAR_SET_NOT_NOW} unless a condition holds, such as "no message is in flight". */
    public Setting<T> onlyWhen(String condition, BooleanSupplier holds) {
        conditions.add(new Condition(condition, holds));
        return this;
    }

    /**
     * Has a hook apply each new value, just before it is stored. The hook may refuse by throwing
     * {@link MpitException}; hooks that had accepted are then given the old value again.
     */
    public Setting<T> onWrite(Consumer<? super T> hook) {
        hooks.add(hook);
        return this;
    }

    /** Makes the cvar inactive, until it is declared again. */
    public void withdraw() {
        family.setActive(false);
    }

    String text() {
        return text;
    }

    @Nullable
    WriterLock lock() {
        return object == null ? null : object.lock;
    }

    void checkNotFrozen() {
        String reason = frozenBecause;
        if (reason != null) {
            throw new MpitException(ErrorCode.CVAR_SET_NEVER, cvar().name() + " can no longer be set: " + reason);
        }
    }

    void checkConditions() {
        checkNotFrozen();
        for (Condition condition : conditions) {
            if (!condition.holds.getAsBoolean()) {
                throw new MpitException(
                        ErrorCode.CVAR_SET_NOT_NOW,
                        cvar().name() + " can be set only when " + condition.description,
                        condition.description);
            }
        }
    }

    void apply(String newText) {
        T newValue = family.valueOf(newText);
        List<Consumer<? super T>> accepted = new ArrayList<>();
        try {
            for (Consumer<? super T> hook : hooks) {
                hook.accept(newValue);
                accepted.add(hook);
            }
        } catch (RuntimeException e) {
            for (Consumer<? super T> hook : accepted) {
                hook.accept(value);
            }
            throw e instanceof MpitException refusal
                    ? refusal
                    : new MpitException(ErrorCode.INVALID, cvar().name() + " was refused by its owner: " + e, e);
        }
        store(newText);
    }

    private synchronized void store(String newText) {
        value = family.valueOf(newText);
        number = family.numberOf(newText);
        text = newText;
        if (object == null) {
            Registry.announce(family);
        } else {
            object.block().setting(family, newText);
        }
    }

    @Override
    void detach() {
        family.forget(this);
        freeze("its " + cvar().binding() + " has been freed");
    }
}
