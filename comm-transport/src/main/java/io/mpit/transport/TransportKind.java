package io.mpit.transport;

/** The means by which a link reaches its peer, best first. */
public enum TransportKind {
    SELF("self"),
    SHARED_MEMORY("shm"),
    TCP("tcp");

    private final String label;

    TransportKind(String label) {
        this.label = label;
    }

    /** The short name that settings and tools use. */
    public String label() {
        return label;
    }
}
