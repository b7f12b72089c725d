package io.mpit.provider;

import io.mpit.Binding;
import io.mpit.spi.Names;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kind of object that has variables of its own, such as a pool or a connection. */
public final class Kind {
    /** The process itself, which variables belong to unless they say otherwise. */
    public static final Kind PROCESS = new Kind(Binding.NO_OBJECT);

    private final Binding binding;

    private Kind(Binding binding) {
        this.binding = binding;
    }

    public static Kind of(String name) {
        return new Kind(new Binding(Names.checked(name)));
    }

    public Binding binding() {
        return binding;
    }

    /** Publishes an object that has no lock, so that any thread may move its levels. It gets an id of its own. */
    public Published publish(String name) {
        return Published.publish(binding, name, null, null, Map.of());
    }

    /**
     * Publishes an object.
     *
     * @param id the number by which its events name it
     * @param lock held whenever its levels move, or null if they are to guard themselves
     */
    public Published publish(String name, long id, @Nullable WriterLock lock, Map<String, String> labels) {
        return Published.publish(binding, name, id, lock, labels);
    }
}
