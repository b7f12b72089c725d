package io.mpit.transport;

import io.mpit.provider.WriterLock;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Carries frames to peers over TCP. Until it has a link it costs a poll nothing but {@link #isActive}. */
final class TcpCarrier {
    /** Up to this many connections, reading each is quicker than asking the selector first. */
    private static final int MOST_READ_BLINDLY = 2;

    /** Only a system call can tell whether a socket has input, and a spinning owner makes one this often. */
    private static final long NANOS_PER_LOOK = 200;

    /** The same while frames are coming through rings, which are not to be slowed. */
    private static final long NANOS_PER_LOOK_BESIDE_RINGS = 5_000;

    private static final long CLOSING_SLEEP_MILLIS = 10;

    private final TcpOptions options;
    private final Switchboard board;
    private final Doorman doorman;
    private final @Nullable Flusher flusher;
    private final Queue<Doorman.Arrival> arrivals = new ConcurrentLinkedQueue<>();

    /** The link that each name's connections belong to. One that lingers keeps the name from its successor. */
    private final Map<String, TcpLink> holders = new HashMap<>();

    private final List<TcpLink> connected = new ArrayList<>();
    private final Queue<TcpLink> ready = new ArrayDeque<>();
    private final List<TcpLink> unsent = new ArrayList<>();
    private int connections;
    private int polls;
    private boolean closing;

    // These are read without the owner's lock.
    private volatile boolean active;
    private volatile boolean anyUnsent;
    private long lookedNanos;
    private boolean eager;

    TcpCarrier(TransportOptions transport, TcpOptions options, Switchboard board) throws IOException {
        this.options = options;
        this.board = board;
        doorman = new Doorman(transport.name(), options, board.meters(), this::onArrival);
        WriterLock lock = transport.lock();
        flusher = lock == null ? null : new Flusher(this, lock);
    }

    /** Starts to accept peers, and returns where. */
    String listen() throws IOException {
        String sockets = doorman.listen();
        if (flusher != null) flusher.start();
        return sockets;
    }

    Link link(Address peer) {
        return link(peer.name(), Interfaces.decode(peer.tcp()));
    }

    /** Whether it has ever had a link, or a peer is waiting to become one. */
    boolean isActive() {
        return active;
    }

    /** Safe without the owner's lock: a stale answer is soon corrected. */
    boolean mayHaveInput() {
        return eager || !arrivals.isEmpty() || (connections > 0 && System.nanoTime() - lookedNanos > NANOS_PER_LOOK);
    }

    /** Sends what is held, and delivers a bounded number of frames. Returns the amount of work done. */
    int poll(boolean besideRings) {
        int work = anyUnsent ? flush() : 0;
        if (!arrivals.isEmpty()) work += meetArrivals();
        if (ready.isEmpty()) {
            if (besideRings && System.nanoTime() - lookedNanos < NANOS_PER_LOOK_BESIDE_RINGS) return work;
            look();
        }
        int delivered = serveReady();
        if (delivered > 0 && anyUnsent) flush();
        polls++;
        eager = delivered > 0 || !ready.isEmpty();
        if (!eager || besideRings) lookedNanos = System.nanoTime();
        return work + delivered;
    }

    /** Turns the peers that the doorman has let in into links. Returns the amount of work done. */
    int meetArrivals() {
        int work = 0;
        for (Doorman.Arrival arrival; (arrival = arrivals.poll()) != null; work++) {
            TcpLink holder = holders.get(arrival.name());
            if (holder != null) {
                meet(holder, arrival);
            } else if (arrival.called() || closing || board.find(arrival.name()) != null) {
                Sockets.close(arrival.channels());
                if (!arrival.called()) doorman.forget(arrival.name());
            } else {
                TcpLink link = link(arrival.name(), List.of());
                meet(link, arrival);
                board.receiver().onConnected(link);
            }
        }
        return work;
    }

    boolean prepareToSleep() {
        boolean idle = flush() == 0 && ready.isEmpty() && arrivals.isEmpty();
        for (TcpLink link : connected) idle &= !link.output().takeRoom();
        for (TcpLink link : unsent) link.wakeOnRoom(true);
        return idle;
    }

    void finishSleep() {
        for (TcpLink link : connected) link.wakeOnRoom(false);
    }

    /** Follows the closing of every link. Waits, up to the timeout, until the peers have taken what was sent. */
    void close() {
        closing = true;
        if (flusher != null) flusher.close();
        boolean interrupted = Thread.interrupted();
        long deadline = System.nanoTime() + options.timeout().toNanos();
        while (!holders.isEmpty() && System.nanoTime() - deadline < 0) {
            if (poll(false) > 0 || holders.isEmpty()) continue;
            if (board.prepareToSleep() && prepareToSleep()) board.sleep(CLOSING_SLEEP_MILLIS);
            finishSleep();
            board.finishSleep();
            board.checkSockets();
        }
        for (TcpLink link : List.copyOf(holders.values())) link.release();
        doorman.close();
        meetArrivals();
        if (interrupted) Thread.currentThread().interrupt();
    }

    // What links and the flusher call.

    TcpOptions options() {
        return options;
    }

    int polls() {
        return polls;
    }

    boolean coalesces() {
        return flusher != null && options.coalescingNanos() > 0;
    }

    void call(TcpLink link, List<InetSocketAddress> sockets) {
        if (link.equals(holders.get(link.peerName()))) doorman.call(link.peerName(), sockets);
    }

    void noteReady(TcpLink link) {
        if (link.listedAsReady) return;
        link.listedAsReady = true;
        ready.add(link);
        eager = true;
    }

    void noteUnsent(TcpLink link) {
        if (link.listedAsUnsent) return;
        link.listedAsUnsent = true;
        unsent.add(link);
        anyUnsent = true;
        eager = true;
        if (flusher != null) flusher.call();
    }

    /** Safe without the owner's lock. */
    boolean hasUnsent() {
        return anyUnsent;
    }

    /** Sends for an owner that is away, and so never calls the receiver. Returns whether anything went. */
    boolean flushLeftovers() {
        for (Iterator<Doorman.Arrival> waiting = arrivals.iterator(); waiting.hasNext(); ) {
            Doorman.Arrival arrival = waiting.next();
            TcpLink holder = holders.get(arrival.name());
            if (holder == null) continue;
            waiting.remove();
            meet(holder, arrival);
        }
        int writes = flush();
        board.meters().tcpTimedFlushes.add(writes);
        // A sleeper may be waiting for the room that this has made.
        if (writes > 0) board.wakeUp();
        return writes > 0;
    }

    void release(TcpLink link) {
        if (connected.remove(link)) connections -= link.input().connections();
        if (!holders.remove(link.peerName(), link)) return;
        doorman.forget(link.peerName());
        TcpLink successor = link.successor;
        while (successor != null && successor.isReleased()) successor = successor.successor;
        if (successor == null) return;
        holders.put(link.peerName(), successor);
        successor.call();
    }

    private TcpLink link(String peer, List<InetSocketAddress> sockets) {
        TcpLink link = new TcpLink(this, board, peer, sockets);
        TcpLink last = holders.putIfAbsent(peer, link);
        while (last != null && last.successor != null) last = last.successor;
        if (last != null) last.successor = link;
        board.remember(link);
        active = true;
        return link;
    }

    private void meet(TcpLink link, Doorman.Arrival arrival) {
        if (link.isConnected()) {
            Sockets.close(arrival.channels());
        } else if (arrival.channels().isEmpty()) {
            link.fail(arrival.failure());
        } else {
            link.connect(arrival.channels());
            connected.add(link);
            connections += link.input().connections();
        }
    }

    /** Runs on the doorman's thread. */
    private void onArrival(Doorman.Arrival arrival) {
        arrivals.add(arrival);
        active = true;
        board.wakeUp();
        if (flusher != null && anyUnsent) flusher.call();
    }

    private void look() {
        if (connections > MOST_READ_BLINDLY) {
            board.serveSockets();
            return;
        }
        for (int i = 0; i < connected.size(); i++) {
            connected.get(i).input().tryAll();
            noteReady(connected.get(i));
        }
    }

    private int serveReady() {
        int work = 0;
        for (int left = ready.size(); left > 0; left--) {
            TcpLink link = ready.remove();
            link.listedAsReady = false;
            work += link.input().poll();
            if (link.input().isPaused()) noteReady(link);
        }
        return work;
    }

    private int flush() {
        int writes = 0;
        for (int i = unsent.size() - 1; i >= 0; i--) {
            TcpLink link = unsent.get(i);
            writes += link.output().flush();
            link.listedAsUnsent = link.output().hasUnsent();
            if (!link.listedAsUnsent) unsent.remove(i);
        }
        if (unsent.isEmpty()) anyUnsent = false;
        return writes;
    }
}
