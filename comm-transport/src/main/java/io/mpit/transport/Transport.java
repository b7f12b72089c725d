package io.mpit.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * One process's end of any number of links, each over the best means that reaches its peer.
 *
 * <p>The owner serialises all calls, on the transport and on its links, except {@link #hasInput}, {@link #sleep} and
 * {@link #wakeUp}. No other call blocks but {@link #close}. An owner with one thread needs only {@link #connect}, {@link Link#send} and
 * {@link #await}.
 */
public final class Transport implements AutoCloseable {
    /** An owner that is never idle still meets new peers and hears of dead ones. */
    private static final int POLLS_PER_SOCKET_CHECK = 1 << 14;

    /** A writer does not fence before it reads the sleeper's flag, so a first sleep may miss its doorbell. */
    private static final long FIRST_SLEEP_MILLIS = 1;

    private final Switchboard board;
    private final RingCarrier rings;
    private @Nullable TcpCarrier tcp;
    private int polls;
    private boolean closed;

    private Transport(TransportOptions options, Switchboard board) {
        this.board = board;
        rings = new RingCarrier(options, board);
    }

    public static Transport open(TransportOptions options, Receiver receiver) throws IOException {
        Transport transport = new Transport(options, new Switchboard(receiver, new TransportMeters(options)));
        try {
            String socket = options.uses(TransportKind.SHARED_MEMORY) ? transport.rings.listen() : "";
            TcpOptions network = options.tcp();
            if (network != null) transport.tcp = new TcpCarrier(options, network, transport.board);
            String sockets = transport.tcp == null ? "" : transport.tcp.listen();
            transport.board.setAddress(new Address(options.name(), options.node(), socket, sockets));
            return transport;
        } catch (IOException e) {
            transport.close();
            throw e;
        }
    }

    /** Opaque, printable text by which others {@link #connect} to this transport. */
    public String address() {
        return board.address().encode();
    }

    /** The machine that an address is on. Peers on one machine can share memory. */
    public static String nodeOf(String address) {
        return Address.decode(address).node();
    }

    /**
     * The link to a peer, the same one each time while it is open. A peer that turns out to be absent is reported
     * through {@link Receiver#onClosed}.
     *
     * @throws IllegalArgumentException if the address is not one, or no transport in use on both sides reaches it
     */
    public Link connect(String address) {
        Address peer = Address.decode(address);
        Link known = board.find(peer.name());
        if (known != null) return known;
        if (peer.name().equals(board.address().name()) || rings.reaches(peer)) return rings.link(peer);
        if (tcp != null && !peer.tcp().isEmpty()) return tcp.link(peer);
        throw new IllegalArgumentException("no transport in use on both sides reaches " + peer.node());
    }

    /** Delivers a bounded number of frames. Returns the amount of work done, 0 if there was none. */
    public int progress() {
        int work = rings.poll();
        if (tcp != null && tcp.isActive()) work += tcp.poll(work > 0);
        if ((++polls & (POLLS_PER_SOCKET_CHECK - 1)) == 0) work += checkSockets();
        return work;
    }

    /** Accepts new peers and reports ended ones. It costs a system call, so it is for when the owner is idle. */
    public int checkSockets() {
        return (tcp == null ? 0 : tcp.meetArrivals()) + board.checkSockets();
    }

    /** Whether {@link #progress} may have work. It is a hint, cheap enough to spin on. */
    public boolean hasInput() {
        return rings.hasInput() || (tcp != null && tcp.isActive() && tcp.mayHaveInput());
    }

    /**
     * Asks peers to ring when they send, or when a link that refused a frame has room. Returns false if there is work
     * already. One thread at a time may be between this and {@link #finishSleep}, which must follow either way.
     */
    public boolean prepareToSleep() {
        return board.prepareToSleep() && rings.prepareToSleep() && (tcp == null || tcp.prepareToSleep());
    }

    /** Returns when there may be work, on {@link #wakeUp} or an interrupt, or after the timeout. */
    public void sleep(long timeoutMillis) {
        if (rings.hasInput() || board.sleep(FIRST_SLEEP_MILLIS) || rings.hasInput()) return;
        if (timeoutMillis > FIRST_SLEEP_MILLIS) board.sleep(timeoutMillis - FIRST_SLEEP_MILLIS);
    }

    /** Returns the amount of work done on the sockets. */
    public int finishSleep() {
        rings.finishSleep();
        if (tcp != null) tcp.finishSleep();
        board.finishSleep();
        return checkSockets();
    }

    /** Ends the sleep that is under way or prepared. Any thread may call it. */
    public void wakeUp() {
        board.wakeUp();
    }

    /** Makes progress, after sleeping for up to the timeout if there is nothing to do. Returns the work done. */
    public int await(long timeoutMillis) {
        int work = progress();
        if (work > 0) return work;
        if (prepareToSleep()) sleep(timeoutMillis);
        return finishSleep() + progress();
    }

    /**
     * Closes every link; peers still get the frames committed so far. It waits for those on TCP to take theirs, for up
     * to the {@linkplain TcpOptions#timeout timeout}. No thread may be sleeping.
     */
    @Override
    public void close() {
        if (closed) return;
        closed = true;
        rings.close();
        board.closeLinks();
        if (tcp != null) tcp.close();
        try {
            board.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            board.meters().close();
        }
    }
}
