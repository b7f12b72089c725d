package io.mpit.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Carries frames to this process and to others on this machine, through rings. */
final class RingCarrier implements Switchboard.Handler {
    static final String SOCKET_SUFFIX = ".shm.sock";

    /** The smaller of Linux's and macOS's limits. */
    private static final int MAX_SOCKET_PATH_BYTES = 103;

    private static final int BACKLOG = 4096;

    private final TransportOptions options;
    private final Switchboard board;
    private final List<RingLink> links = new ArrayList<>();
    private final MemorySegment cookie = Arena.ofAuto()
            .allocateFrom(ValueLayout.JAVA_LONG, ThreadLocalRandom.current().nextLong());

    /** Replaced, never changed, since {@link #hasInput} reads it without the owner's lock. */
    private volatile @Nullable RingReader firstReader;

    private @Nullable ServerSocketChannel server;
    private @Nullable Path socket;

    RingCarrier(TransportOptions options, Switchboard board) {
        this.options = options;
        this.board = board;
    }

    /** Starts to accept peers, and returns the socket's path. */
    String listen() throws IOException {
        StringBuilder faults = new StringBuilder();
        for (Path folder : options.folders()) {
            try {
                return listenIn(folder).toString();
            } catch (IOException e) {
                faults.append("; ").append(folder).append(": ").append(e.getMessage());
            }
        }
        throw new IOException("no folder can hold a socket for shared memory" + faults);
    }

    boolean reaches(Address peer) {
        return socket != null && !peer.socket().isEmpty() && peer.node().equals(options.node());
    }

    Link link(Address peer) {
        RingLink link = new RingLink(this, board, peer, peer.name().equals(options.name()));
        links.add(link);
        board.remember(link);
        return link;
    }

    int poll() {
        int frames = 0;
        for (RingReader reader = firstReader; reader != null; reader = reader.next) frames += reader.poll();
        return frames;
    }

    boolean hasInput() {
        for (RingReader reader = firstReader; reader != null; reader = reader.next) {
            if (reader.hasInput()) return true;
        }
        return false;
    }

    boolean prepareToSleep() {
        setAsleep(true);
        VarHandle.fullFence();
        boolean idle = true;
        for (RingLink link : links) idle &= link.prepareToSleep();
        return idle && !hasInput();
    }

    void finishSleep() {
        setAsleep(false);
    }

    @Override
    public void onReady(SelectionKey key) {
        try {
            for (SocketChannel channel; server != null && (channel = server.accept()) != null; ) {
                PeerSocket.accept(this, board, channel);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot accept a peer: " + e.getMessage(), e);
        }
    }

    void close() {
        if (socket != null) Folders.remove(socket);
        if (server != null) board.close(server);
    }

    int ringBytes() {
        return options.ringBytes();
    }

    Greeting greeting() {
        long value = cookie.get(ValueLayout.JAVA_LONG, 0);
        return new Greeting(board.address(), ProcessHandle.current().pid(), cookie.address(), value, options.poolId());
    }

    RingLink greeted(Address peer, PeerSocket from) throws IOException {
        Link known = board.find(peer.name());
        Link link = known != null ? known : link(peer);
        if (!(link instanceof RingLink ring) || !ring.accept(from)) {
            throw new IOException("a peer named " + peer.name() + " is connected already");
        }
        if (known == null) board.receiver().onConnected(ring);
        return ring;
    }

    /** Makes a ring in the first folder that has room. */
    RingFile newRingFile(Arena arena) throws IOException {
        // An earlier transport of this name may have left a ring that its peer has yet to read.
        String unique = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
        String name = options.name() + "." + unique + RingFile.SUFFIX;
        StringBuilder faults = new StringBuilder();
        for (Path folder : options.folders()) {
            try {
                Folders.prepare(folder);
                RingFile file = RingFile.create(folder.resolve(name), ringBytes(), arena);
                Folders.requireTrusted(folder, file.path());
                if (!faults.isEmpty()) board.meters().ringFallbacks.increment();
                return file;
            } catch (IOException e) {
                faults.append("; ").append(folder).append(": ").append(e.getMessage());
            }
        }
        throw new IOException("no folder has the " + (Ring.FRAMES + ringBytes()) + " bytes for a ring" + faults);
    }

    void add(RingReader reader) {
        reader.next = firstReader;
        firstReader = reader;
        // A sleeper has not raised its flag in this ring.
        board.wakeUp();
    }

    void remove(RingLink link, @Nullable RingReader reader) {
        links.remove(link);
        if (reader == null) return;
        // The reader keeps its own link, for whoever is walking the list.
        if (firstReader == reader) firstReader = reader.next;
        for (RingReader before = firstReader; before != null; before = before.next) {
            if (before.next == reader) before.next = reader.next;
        }
    }

    private void setAsleep(boolean asleep) {
        for (RingReader reader = firstReader; reader != null; reader = reader.next) reader.setAsleep(asleep);
    }

    private Path listenIn(Path folder) throws IOException {
        Path path = folder.resolve(options.name() + SOCKET_SUFFIX).toAbsolutePath();
        if (path.toString().getBytes(UTF_8).length > MAX_SOCKET_PATH_BYTES) {
            throw new IOException("the path is too long for a socket");
        }
        Folders.prepare(folder);
        Folders.sweep(folder);
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            channel.bind(UnixDomainSocketAddress.of(path), BACKLOG).configureBlocking(false);
            Files.setPosixFilePermissions(path, Folders.PRIVATE_FILE.value());
            Folders.requireTrusted(folder, path);
            board.register(channel, SelectionKey.OP_ACCEPT, this);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        server = channel;
        socket = path;
        return path;
    }
}
