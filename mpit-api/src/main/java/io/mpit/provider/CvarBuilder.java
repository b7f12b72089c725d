package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.Enumeration;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Scope;
import io.mpit.Verbosity;
import io.mpit.spi.Registry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Declares a cvar. The options come first; the last call gives the type and the default, and makes the declaration. It
 * starts with the value of {@code -Dmpit.<name>}, else of {@code MPIT_<NAME>}, else the default.
 */
public final class CvarBuilder {
    /** The longest string value, in UTF-8 bytes. */
    public static final int LONGEST_TEXT = 4096;

    private static final Enumeration BOOLEAN = Enumeration.of("boolean", "false", "true");

    private final String category;
    private final String name;
    private final String description;
    private Binding binding = Binding.NO_OBJECT;
    private Verbosity verbosity = Verbosity.USER_BASIC;
    private Scope scope = Scope.LOCAL;
    private long minimum;
    private long maximum = Long.MAX_VALUE;

    CvarBuilder(String category, String name, String description) {
        this.category = category;
        this.name = name;
        this.description = description;
    }

    /** Gives each object of a kind a value of its own. */
    public CvarBuilder per(Kind kind) {
        binding = kind.binding();
        return this;
    }

    public CvarBuilder verbosity(Verbosity level) {
        verbosity = level;
        return this;
    }

    /** LOCAL unless given. A READONLY cvar is set only at start-up or by its owner; a CONSTANT one never. */
    public CvarBuilder scope(Scope who) {
        scope = who;
        return this;
    }

    /** The legal values of an integer, a size or a duration in nanoseconds, both ends included. From 0 unless given. */
    public CvarBuilder range(long least, long greatest) {
        minimum = least;
        maximum = greatest;
        return this;
    }

    public Setting<Long> integer(long defaultValue) {
        return declare(Cvar.Type.INTEGER, null, minimum, maximum, Long.toString(defaultValue), List.of());
    }

    /** A number of bytes. */
    public Setting<Long> size(long defaultBytes) {
        return declare(Cvar.Type.SIZE, null, minimum, maximum, Long.toString(defaultBytes), List.of());
    }

    /** A time; {@link Setting#asLong} gives it in nanoseconds. */
    public Setting<Duration> duration(Duration defaultValue) {
        return declare(Cvar.Type.DURATION, null, minimum, maximum, Long.toString(defaultValue.toNanos()), List.of());
    }

    public Setting<Boolean> flag(boolean defaultValue) {
        return declare(Cvar.Type.BOOLEAN, BOOLEAN, 0L, 1L, Boolean.toString(defaultValue), List.of(false, true));
    }

    /** One of the constants of an enum, typed in lower case. */
    public <E extends Enum<E>> Setting<E> choice(E defaultValue) {
        return choice(defaultValue, List.of(defaultValue.getDeclaringClass().getEnumConstants()));
    }

    /** One of some constants of an enum; {@link Setting#asLong} gives its position among them. */
    public <E extends Enum<E>> Setting<E> choice(E defaultValue, List<E> choices) {
        Enumeration items = Enumeration.of(name, choices.toArray(new Enum<?>[0]));
        String initial = defaultValue.name().toLowerCase(Locale.ROOT);
        return declare(Cvar.Type.ENUM, items, 0L, choices.size() - 1L, initial, List.copyOf(choices));
    }

    public Setting<Double> real(double defaultValue, double least, double greatest) {
        return declare(Cvar.Type.DOUBLE, null, least, greatest, Double.toString(defaultValue), List.of());
    }

    public Setting<String> text(String defaultValue) {
        return declare(Cvar.Type.STRING, null, 0L, (long) LONGEST_TEXT, defaultValue, List.of());
    }

    private <T> Setting<T> declare(
            Cvar.Type type,
            @Nullable Enumeration items,
            Number least,
            Number greatest,
            String initial,
            List<T> choices) {
        boolean outside = type == Cvar.Type.DOUBLE
                ? !(Double.parseDouble(initial) >= least.doubleValue()
                        && Double.parseDouble(initial) <= greatest.doubleValue())
                : items == null
                        && type != Cvar.Type.STRING
                        && (Long.parseLong(initial) < minimum || Long.parseLong(initial) > maximum);
        if (outside) {
            throw new MpitException(
                    ErrorCode.INVALID, "the default of " + name + " must be from " + least + " to " + greatest);
        }
        SettingFamily<T> family;
        synchronized (Registry.LOCK) {
            Cvar cvar = new Cvar(
                    Declared.CVARS.indexFor(name),
                    name,
                    description,
                    category,
                    verbosity,
                    binding,
                    scope,
                    type,
                    items,
                    least,
                    greatest,
                    initial);
            family = Declared.CVARS.find(name, cvar);
            if (family == null) {
                family = new SettingFamily<>(cvar, choices);
                Declared.CVARS.add(name, family, family);
            }
        }
        family.setActive(true);
        return family.process;
    }
}
