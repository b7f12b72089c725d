package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Scope;
import io.mpit.ValueType;
import io.mpit.spi.CvarEntry;
import io.mpit.spi.Registry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cvar's values: that of the process and those of its objects. It makes a write reach all of them or none. */
final class SettingFamily<T> extends CvarEntry implements Cell.Maker {
    final Setting<T> process;

    private final List<T> choices;
    private final Set<Setting<T>> bound = Collections.synchronizedSet(new LinkedHashSet<>());

    /** Held by one tool's write at a time, outside the writers' locks. */
    private final Object writing = new Object();

    SettingFamily(Cvar cvar, List<T> choices) {
        super(cvar, cvar.binding().equals(Binding.NO_OBJECT) ? 0 : Registry.reserve(cvar.binding(), 1));
        this.choices = choices;
        this.process = new Setting<>(this, null, Settings.initialValue(cvar));
    }

    @SuppressWarnings("unchecked") // The cell is the one that make returned.
    Setting<T> of(Published object) {
        return info().binding().equals(Binding.NO_OBJECT)
                ? process
                : (Setting<T>) object.cell(info().binding(), info().name(), this, this);
    }

    @Override
    public Cell make(Published object) {
        // Under the monitor, so that a write to all objects either finds this one or has left its value here.
        synchronized (bound) {
            Setting<T> setting = new Setting<>(this, object, process.text());
            object.block().setting(this, setting.text());
            bound.add(setting);
            return setting;
        }
    }

    void forget(Setting<T> setting) {
        bound.remove(setting);
    }

    @SuppressWarnings("unchecked") // The builder chose T by the type.
    T valueOf(String text) {
        return (T)
                switch (info().type()) {
                    case INTEGER, SIZE -> Long.valueOf(text);
                    case DURATION -> Duration.ofNanos(Long.parseLong(text));
                    case BOOLEAN, ENUM -> choices.get((int) numberOf(text));
                    case DOUBLE -> Double.valueOf(text);
                    case STRING -> text;
                };
    }

    long numberOf(String text) {
        Enumeration items = info().enumeration();
        if (items != null) {
            return items.valueOf(text);
        }
        return info().datatype() == ValueType.INT64_T ? Long.parseLong(text) : 0;
    }

    @Override
    public String value() {
        return process.text();
    }

    @Override
    public void write(@Nullable Object owner, String text) {
        Cvar cvar = info();
        if (!cvar.scope().isWritable()) {
            String when = cvar.scope() == Scope.CONSTANT
                    ? " is a constant"
                    : " cannot be set in a running process; set " + cvar.environmentName() + " before it starts";
            throw new MpitException(ErrorCode.CVAR_SET_NEVER, cvar.name() + when);
        }
        synchronized (writing) {
            List<Setting<T>> targets = new ArrayList<>();
            if (owner == null) {
                targets.addAll(bound);
                targets.add(process);
            } else {
                targets.add(of((Published) owner));
            }
            process.checkNotFrozen();
            boolean all = owner == null;
            forEach(targets, all, Setting::checkNotFrozen);
            forEach(targets, all, Setting::checkConditions);
            String value = cvar.parse(text);
            applyToAll(targets, all, value);
            if (all) {
                applyToLatecomers(value);
            }
        }
    }

    /** Objects that were made during the write started with the old value. */
    private void applyToLatecomers(String value) {
        List<Setting<T>> present = new ArrayList<>(bound);
        present.removeIf(setting -> setting.text().equals(value));
        forEach(present, true, setting -> setting.apply(value));
    }

    private void applyToAll(List<Setting<T>> targets, boolean all, String value) {
        Deque<Runnable> undo = new ArrayDeque<>();
        try {
            forEach(targets, all, target -> {
                String old = target.text();
                target.checkConditions();
                target.apply(value);
                undo.push(() -> forEach(List.of(target), true, done -> done.apply(old)));
            });
        } catch (MpitException e) {
            undo.forEach(Runnable::run);
            throw e;
        }
    }

    /** Acts on each under its lock. An object that is freed meanwhile must not fail a write to all of them. */
    private void forEach(List<Setting<T>> settings, boolean skipFreed, Consumer<Setting<T>> action) {
        for (Setting<T> setting : settings) {
            try {
                Watermarks.under(setting.lock(), () -> {
                    action.accept(setting);
                    return 0;
                });
            } catch (MpitException e) {
                if (!skipFreed || setting == process || bound.contains(setting)) {
                    throw e;
                }
            }
        }
    }
}
