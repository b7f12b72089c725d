package io.mpit.transport;

import io.mpit.provider.ThisProcess;
import io.mpit.provider.WriterLock;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to open a {@link Transport}. Only the name is needed. Nothing may change once the transport is open. */
public final class TransportOptions {
    public static final int MIN_RING_BYTES = Ring.MIN_CAPACITY;
    public static final int MAX_RING_BYTES = Ring.MAX_CAPACITY;

    private static final int MAX_NAME_LENGTH = 40;

    // By default the rings that a transport writes share this much, within limits for each.
    private static final int RING_BUDGET = 4 << 20;
    private static final int SMALLEST_DEFAULT_RING = 32 << 10;
    private static final int LARGEST_DEFAULT_RING = 256 << 10;

    private final String name;
    private Set<TransportKind> kinds = EnumSet.allOf(TransportKind.class);
    private @Nullable String node;
    private @Nullable Path folder;
    private int expectedPeers = 1;
    private int ringBytes;
    private long poolId;
    private @Nullable WriterLock lock;
    private @Nullable TcpOptions tcp;

    /** Takes a name that no peer has: up to 40 ASCII letters, digits, hyphens and underscores. */
    public TransportOptions(String name) {
        if (!isName(name)) {
            throw new IllegalArgumentException("a transport's name is 1 to " + MAX_NAME_LENGTH
                    + " letters, digits, hyphens and underscores, not \"" + name + "\"");
        }
        this.name = name;
    }

    /** Lets the transport use TCP. Without this it opens no port. */
    public TransportOptions tcp(TcpOptions network) {
        tcp = network;
        return this;
    }

    /** The kinds of link to offer; by default all. A transport can always reach itself. */
    public TransportOptions kinds(Set<TransportKind> offered) {
        kinds = Set.copyOf(offered);
        return this;
    }

    /** Names this machine. Peers that give the same name share memory. By default it is the host name. */
    public TransportOptions node(String machine) {
        node = machine;
        return this;
    }

    /** Where sockets and rings go, best a private folder in memory. If they cannot, they go to a temporary one. */
    public TransportOptions folder(Path preferred) {
        folder = preferred;
        return this;
    }

    /** A hint of how many peers will share memory with this one, by which the rings are sized. */
    public TransportOptions expectedPeers(int peers) {
        expectedPeers = Math.max(1, peers);
        return this;
    }

    /** The size of each ring that this side writes, rounded down to a power of two; 0 leaves it to the hint. */
    public TransportOptions ringBytes(int bytes) {
        ringBytes = bytes == 0 ? 0 : Math.clamp(bytes, MIN_RING_BYTES, MAX_RING_BYTES);
        return this;
    }

    /** Lets peers on this machine map the pool's blocks. */
    public TransportOptions pool(SharedPool pool) {
        poolId = pool.id();
        return this;
    }

    /**
     * The lock by which an owner with several threads serialises its calls. With it, frames leave over TCP even while
     * the owner is away; without it, those that a socket has not taken at once wait for the next progress.
     */
    public TransportOptions lock(WriterLock owners) {
        lock = owners;
        return this;
    }

    String name() {
        return name;
    }

    boolean uses(TransportKind kind) {
        return kinds.contains(kind);
    }

    String node() {
        if (node == null) node = ThisProcess.info().host();
        return node;
    }

    List<Path> folders() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"), "mpit-" + System.getProperty("user.name"));
        return folder == null || folder.equals(temporary) ? List.of(temporary) : List.of(folder, temporary);
    }

    int ringBytes() {
        int share = Math.clamp(RING_BUDGET / expectedPeers, SMALLEST_DEFAULT_RING, LARGEST_DEFAULT_RING);
        return Integer.highestOneBit(ringBytes == 0 ? share : ringBytes);
    }

    long poolId() {
        return poolId;
    }

    @Nullable
    WriterLock lock() {
        return lock;
    }

    @Nullable
    TcpOptions tcp() {
        return uses(TransportKind.TCP) ? tcp : null;
    }

    /** It becomes part of file names. */
    static boolean isName(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '-' || c == '_')) return false;
        }
        return !name.isEmpty() && name.length() <= MAX_NAME_LENGTH;
    }
}
