package io.mpit.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The listening sockets, and the callers who are not yet through the handshake, on the {@link Doorman}'s thread. Until
 * it has proved the secret a caller is a stranger, and strangers get little time, memory and descriptors.
 */
final class Lobby {
    static final int MOST_STRANGERS = 128;

    private static final int BACKLOG = 4096;

    /** While the lobby is full, this is all the time that a stranger gets. */
    private static final long CROWDED_PATIENCE_NANOS = 1_000_000_000;

    private final Doorman doorman;
    private final TransportMeters meters;
    private final List<ServerSocketChannel> servers = new ArrayList<>();
    private final Set<Guest> strangers = new LinkedHashSet<>();

    /** Proved connections that wait for the rest of their call, by call and index. */
    private final Map<Handshake.Hello, SortedMap<Integer, Guest>> parties = new HashMap<>();

    /** Given up when descriptors run out, so that a caller can be turned away instead of left waiting. */
    private @Nullable SocketChannel spare;

    Lobby(Doorman doorman, TransportMeters meters) {
        this.doorman = doorman;
        this.meters = meters;
    }

    List<InetSocketAddress> listen(List<InetAddress> addresses) throws IOException {
        List<InetSocketAddress> sockets = new ArrayList<>();
        for (InetAddress address : addresses) {
            ServerSocketChannel server = ServerSocketChannel.open();
            servers.add(server);
            server.bind(new InetSocketAddress(address, 0), BACKLOG).configureBlocking(false);
            sockets.add(new InetSocketAddress(address, server.socket().getLocalPort()));
        }
        spare = SocketChannel.open();
        return sockets;
    }

    void open(Handshake handshake) throws IOException {
        for (ServerSocketChannel server : servers) {
            Switchboard.Handler door = key -> accept(server, handshake);
            server.register(doorman.selector(), SelectionKey.OP_ACCEPT, door);
        }
    }

    boolean isEmpty() {
        return strangers.isEmpty() && parties.isEmpty();
    }

    /** Turns away whoever has taken too long. */
    void tick(long now) {
        long timeout = doorman.options().timeout().toNanos();
        long patience = strangers.size() >= MOST_STRANGERS ? CROWDED_PATIENCE_NANOS : timeout;
        for (Guest guest : List.copyOf(strangers)) {
            if (now - guest.since > patience) guest.refuse();
        }
        parties.values().removeIf(party -> {
            boolean late = now - party.firstEntry().getValue().since > timeout;
            if (late) party.values().forEach(Guest::refuse);
            return late;
        });
    }

    void close() {
        Sockets.close(servers);
        if (spare != null) Sockets.close(spare);
    }

    private void accept(ServerSocketChannel server, Handshake handshake) {
        try {
            SocketChannel channel = server.accept();
            if (channel != null) new Guest(channel, handshake).greet();
        } catch (IOException outOfDescriptors) {
            shed(server);
        }
    }

    private void shed(ServerSocketChannel server) {
        try {
            if (spare != null) spare.close();
            SocketChannel channel = server.accept();
            if (channel != null) {
                meters.refusals.increment();
                channel.close();
            }
            spare = SocketChannel.open();
        } catch (IOException takenByAnotherThread) {
            spare = null;
        }
    }

    /** While the lobby is full, callers wait in the kernel's backlog. */
    private void updateDoors() {
        int interest = strangers.size() < MOST_STRANGERS ? SelectionKey.OP_ACCEPT : 0;
        for (ServerSocketChannel server : servers) {
            server.keyFor(doorman.selector()).interestOps(interest);
        }
    }

    /** A call gets its verdict only when it is whole, so that both sides agree on all its connections. */
    private void join(Guest guest, Handshake.Hello hello) throws IOException {
        Handshake.Hello call = new Handshake.Hello(hello.name(), hello.call(), 0, hello.count());
        SortedMap<Integer, Guest> party = parties.computeIfAbsent(call, _ -> new TreeMap<>());
        if (party.putIfAbsent(hello.index(), guest) != null) throw new IOException("it repeats a connection");
        if (party.size() < hello.count()) return;
        parties.remove(call);
        List<SocketChannel> channels =
                party.values().stream().map(member -> member.channel).toList();
        boolean admitted = doorman.admits(hello.name());
        for (Guest member : party.values()) {
            admitted &= member.tell(admitted ? Handshake.ACCEPTED : Handshake.BUSY);
        }
        if (admitted) doorman.onAdmitted(hello.name(), channels);
        else Sockets.close(channels);
    }

    /** One connection that has come in. */
    private final class Guest implements Switchboard.Handler {
        private final SocketChannel channel;
        private final Handshake handshake;
        private final byte[] challenge;
        private final ByteBuffer hello = ByteBuffer.allocate(Handshake.HELLO_BYTES);
        private final long since = System.nanoTime();

        Guest(SocketChannel channel, Handshake handshake) {
            this.channel = channel;
            this.handshake = handshake;
            challenge = handshake.challenge();
        }

        void greet() {
            strangers.add(this);
            updateDoors();
            try {
                Sockets.prepare(channel, doorman.options().timeout());
                Sockets.writeWhole(channel, challenge);
                channel.register(doorman.selector(), SelectionKey.OP_READ, this);
            } catch (IOException e) {
                refuse();
            }
        }

        @Override
        public void onReady(SelectionKey key) {
            try {
                if (channel.read(hello) < 0) throw new IOException("it hung up");
                Handshake.checkOpening(hello.array(), hello.position());
                if (hello.hasRemaining()) return;
                Handshake.Hello proved = handshake.readHello(doorman.name(), challenge, hello.array());
                key.interestOps(0);
                stopBeingStranger();
                join(this, proved);
            } catch (IOException e) {
                refuse();
            }
        }

        /** Returns false if the caller has gone. */
        boolean tell(byte verdict) {
            return write(handshake.verdict(doorman.name(), challenge, hello.array(), verdict));
        }

        void refuse() {
            meters.refusals.increment();
            // Only a caller with a whole, wrong hello is told. One that was merely slow tries again.
            if (strangers.contains(this) && !hello.hasRemaining()) write(Handshake.refusal());
            stopBeingStranger();
            Sockets.close(channel);
        }

        private boolean write(byte[] message) {
            try {
                Sockets.writeWhole(channel, message);
                return true;
            } catch (IOException gone) {
                return false;
            }
        }

        private void stopBeingStranger() {
            strangers.remove(this);
            updateDoors();
        }
    }
}
