package io.mpit;

/** Something that a handle can be bound to, such as a communicator. */
public interface Bindable {
    MpitObject mpitObject();
}
