package io.mpit;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A published object, as it was when listed. Two are equal if they are the same object, whatever its name was.
 *
 * @param serial never used for another object
 * @param id the provider's number for it, which its events carry: a communicator's id, a peer's rank
 */
public record MpitObject(Binding binding, long serial, long id, String name, Map<String, String> labels)
        implements Bindable {
    public MpitObject {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    @Override
    public MpitObject mpitObject() {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MpitObject that && serial == that.serial;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(serial);
    }
}
