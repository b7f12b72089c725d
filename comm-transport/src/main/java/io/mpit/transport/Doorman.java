package io.mpit.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * The thread that makes and takes TCP connections, so that a handshake never waits for an owner that is computing. It
 * shares nothing with the owner but two queues: requests, and {@linkplain Arrival arrivals}.
 *
 * <p>When two peers call each other at once, the call of the one with the lesser name wins.
 */
final class Doorman {
    private static final long TICK_MILLIS = 100;

    /**
     * A peer's connections, ready for frames.
     *
     * @param channels empty if a call has failed
     * @param called whether this side asked for it
     * @param failure why the call has failed, or empty
     */
    record Arrival(String name, List<SocketChannel> channels, boolean called, String failure) {}

    private final String name;
    private final TcpOptions options;
    private final Consumer<Arrival> arrivals;
    private final Interfaces interfaces;
    private final Selector selector;
    private final Lobby lobby;
    private final Thread thread;
    private final Queue<Consumer<Handshake>> requests = new ConcurrentLinkedQueue<>();
    private final Map<String, Dial> dials = new HashMap<>();
    private final Set<String> connected = new HashSet<>();
    private volatile boolean closed;

    /** The thread that it starts hands each arrival to {@code arrivals}. */
    Doorman(String name, TcpOptions options, TransportMeters meters, Consumer<Arrival> arrivals) throws IOException {
        this.name = name;
        this.options = options;
        this.arrivals = arrivals;
        interfaces = Interfaces.ofThisMachine();
        selector = Selector.open();
        lobby = new Lobby(this, meters);
        thread = Thread.ofPlatform().daemon().name("mpit-tcp-doorman").unstarted(this::run);
    }

    /** Starts to take calls, and returns the text of the sockets on which. */
    String listen() throws IOException {
        List<InetSocketAddress> sockets = lobby.listen(interfaces.choose(options.interfaces()));
        var _ = options.secret().whenComplete((secret, failure) -> selector.wakeup());
        thread.start();
        return Interfaces.encode(sockets);
    }

    /** Calls a peer, unless it has called first. An arrival follows either way. Any thread may ask. */
    void call(String peer, List<InetSocketAddress> sockets) {
        request(handshake -> {
            if (connected.contains(peer) || dials.containsKey(peer)) return;
            Dial dial = new Dial(this, handshake, peer, interfaces.rank(sockets));
            dials.put(peer, dial);
            dial.start();
        });
        var _ = options.secret().whenComplete((secret, failure) -> {
            if (failure == null) return;
            arrivals.accept(new Arrival(peer, List.of(), true, "this side has no secret: " + failure.getMessage()));
        });
    }

    /** The owner has done with a peer, whose name may be used again. Any thread may ask. */
    void forget(String peer) {
        request(handshake -> {
            connected.remove(peer);
            Dial dial = dials.remove(peer);
            if (dial != null) dial.hangUp();
        });
    }

    /** Returns once the thread has ended, and the connections that it had not handed over are closed. */
    void close() {
        closed = true;
        selector.wakeup();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
        closeSockets();
    }

    // The rest runs on the doorman's thread.

    String name() {
        return name;
    }

    TcpOptions options() {
        return options;
    }

    Selector selector() {
        return selector;
    }

    boolean admits(String peer) {
        return !connected.contains(peer) && !(dials.containsKey(peer) && name.compareTo(peer) < 0);
    }

    void onAdmitted(String peer, List<SocketChannel> channels) {
        handOver(new Arrival(peer, channels, false, ""));
    }

    /** Whether a call has become needless, because the peer's own has come through. */
    boolean isConnected(String peer) {
        return connected.contains(peer);
    }

    void onCallEnded(String peer, List<SocketChannel> channels, String failure) {
        dials.remove(peer);
        if (connected.contains(peer)) Sockets.close(channels);
        else handOver(new Arrival(peer, channels, true, failure));
    }

    private void handOver(Arrival arrival) {
        for (SocketChannel channel : arrival.channels) channel.keyFor(selector).cancel();
        if (!arrival.channels.isEmpty()) connected.add(arrival.name);
        arrivals.accept(arrival);
    }

    private void request(Consumer<Handshake> request) {
        requests.add(request);
        selector.wakeup();
    }

    private void run() {
        try {
            while (!closed && !options.secret().isDone()) select(0);
            if (closed || options.secret().isCompletedExceptionally()) return;
            serve(new Handshake(options.secret().join()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            closeSockets();
        }
    }

    private void serve(Handshake handshake) throws IOException {
        lobby.open(handshake);
        long ticked = System.nanoTime();
        while (!closed) {
            for (Consumer<Handshake> request; (request = requests.poll()) != null; ) request.accept(handshake);
            select(dials.isEmpty() && lobby.isEmpty() ? 0 : TICK_MILLIS);
            long now = System.nanoTime();
            if ((now - ticked) / 1_000_000 < TICK_MILLIS) continue;
            ticked = now;
            lobby.tick(now);
            for (Dial dial : List.copyOf(dials.values())) dial.tick(now);
        }
    }

    private void select(long timeoutMillis) throws IOException {
        // A program that interrupts all threads would otherwise end every wait at once.
        var _ = Thread.interrupted();
        selector.select(Switchboard::dispatch, timeoutMillis);
    }

    private void closeSockets() {
        if (!selector.isOpen()) return;
        for (SelectionKey key : selector.keys()) {
            if (key.isValid()) Sockets.close(key.channel());
        }
        lobby.close();
        try {
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
