package io.mpit.provider;

import io.mpit.Catalog;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Scope;
import io.mpit.spi.Names;
import io.mpit.spi.Providers;
import io.mpit.spi.Registry;
import io.mpit.spi.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the settings that users give against the declarations. It makes no page. */
public final class Settings {
    private static final String PROPERTY_PREFIX = "mpit.";
    private static final String ENVIRONMENT_PREFIX = "MPIT_";

    /** Environment variables that are needed before a JVM, a page or a job exists, and so are not cvars. */
    private static final List<String> NOT_CVARS = List.of("DIR", "JAVA_HOME");

    private static volatile boolean checked;

    private Settings() {}

    /**
     * Checks every {@code MPIT_*} variable and {@code -Dmpit.*} property of this process.
     *
     * @throws MpitException in one line, for a bad value, or for an unknown name with the nearest right one
     */
    public static void check() {
        checked = true;
        check(System.getenv());
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith(PROPERTY_PREFIX)) {
                checkGiven("-D" + key, key.substring(PROPERTY_PREFIX.length()), System.getProperty(key, ""), false);
            }
        }
    }

    /** Checks the {@code MPIT_*} variables of an environment, such as the one that ranks will get. */
    public static void check(Map<String, String> environment) {
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            String key = variable.getKey();
            if (key.startsWith(ENVIRONMENT_PREFIX)) {
                checkGiven(key, key.substring(ENVIRONMENT_PREFIX.length()), variable.getValue(), true);
            }
        }
    }

    /**
     * Checks one {@code --set name=value}, and returns the cvar. Case does not matter, nor a dash for an underscore.
     *
     * @throws MpitException {@code INVALID_NAME} for an unknown name, {@code INVALID} for a bad value
     */
    public static Cvar check(String name, String value) {
        Cvar cvar = declared(name.strip().replace('-', '_'));
        checkValue(cvar, value);
        return cvar;
    }

    /** Warns of bad values, unless {@link #check()} has had the chance to refuse them. */
    public static void warnIfUnchecked() {
        for (Cvar cvar : checked ? List.<Cvar>of() : Registry.catalog().cvars()) {
            String text = given(cvar);
            try {
                if (text != null) {
                    checkValue(cvar, text);
                }
            } catch (MpitException e) {
                Warnings.once(e.getMessage() + "; using " + cvar.defaultValue());
            }
        }
    }

    private static void checkGiven(String spelling, String name, String value, boolean upperCase) {
        if (upperCase && NOT_CVARS.contains(name)) {
            return;
        }
        Providers.load();
        Map<String, Cvar> known = new LinkedHashMap<>();
        for (Cvar cvar : Registry.catalog().cvars()) {
            known.put(upperCase ? cvar.name().toUpperCase(Locale.ROOT) : cvar.name(), cvar);
        }
        Cvar cvar = known.get(name);
        if (cvar == null) {
            List<String> names = new ArrayList<>(known.keySet());
            names.addAll(upperCase ? NOT_CVARS : List.of());
            String prefix = spelling.substring(0, spelling.length() - name.length());
            throw new MpitException(
                    ErrorCode.INVALID_NAME,
                    Names.quote(spelling) + " is not a setting; did you mean " + prefix + Names.nearest(name, names)
                            + "?");
        }
        try {
            if (!isUnset(cvar, value)) {
                checkValue(cvar, value);
            }
        } catch (MpitException e) {
            throw new MpitException(e.code(), spelling + ": " + e.getMessage());
        }
    }

    private static Cvar declared(String name) {
        Providers.load();
        Catalog catalog = Registry.catalog();
        return catalog.findCvar(name).orElseGet(() -> catalog.cvar(name.toLowerCase(Locale.ROOT)));
    }

    private static void checkValue(Cvar cvar, String value) {
        if (cvar.scope() == Scope.CONSTANT) {
            throw new MpitException(ErrorCode.CVAR_SET_NEVER, cvar.name() + " is a constant");
        }
        cvar.parse(value);
    }

    /** In a shell, {@code NAME=} is a usual way to unset. */
    private static boolean isUnset(Cvar cvar, String value) {
        return value.isBlank() && cvar.type() != Cvar.Type.STRING;
    }

    static @Nullable String given(Cvar cvar) {
        String text = System.getProperty(PROPERTY_PREFIX + cvar.name(), System.getenv(cvar.environmentName()));
        return text == null || isUnset(cvar, text) ? null : text;
    }

    /** A bad value gives the default: this runs in static initialisers, and {@link #check()} reports it in one line. */
    static String initialValue(Cvar cvar) {
        String text = given(cvar);
        try {
            return text == null || cvar.scope() == Scope.CONSTANT ? cvar.defaultValue() : cvar.parse(text);
        } catch (MpitException e) {
            return cvar.defaultValue();
        }
    }
}
