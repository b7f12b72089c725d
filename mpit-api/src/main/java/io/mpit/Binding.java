package io.mpit;

import org.jspecify.annotations.Nullable;

/** The kind of object that a variable has one value for. Providers may add kinds to the standard's twelve. */
public record Binding(String name) {
    public static final Binding NO_OBJECT = new Binding("process");
    public static final Binding COMMUNICATOR = new Binding("communicator");
    public static final Binding DATATYPE = new Binding("datatype");
    public static final Binding ERRHANDLER = new Binding("errhandler");
    public static final Binding FILE = new Binding("file");
    public static final Binding GROUP = new Binding("group");
    public static final Binding OP = new Binding("op");
    public static final Binding REQUEST = new Binding("request");
    public static final Binding WIN = new Binding("win");
    public static final Binding MESSAGE = new Binding("message");
    public static final Binding INFO = new Binding("info");
    public static final Binding SESSION = new Binding("session");

    /** Another rank, as seen from this one. Not one of the standard's. */
    public static final Binding PEER = new Binding("peer");

    // Written out because a record's own equals and hashCode take tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Binding that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
