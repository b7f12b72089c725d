package io.mpit.spi;

import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the implementation, once. */
public final class Backends {
    private static final Backend BACKEND = find();

    private Backends() {}

    public static Backend get() {
        return BACKEND;
    }

    private static Backend find() {
        try {
            Iterator<Backend> found = ServiceLoader.load(Backend.class, Backend.class.getClassLoader())
                    .iterator();
            return found.hasNext() ? found.next() : new NoVariables();
        } catch (ServiceConfigurationError | LinkageError e) {
            Warnings.once("no variables are published, because mpit-impl (Java 25) cannot be loaded: " + e);
            return new NoVariables();
        }
    }
}
