package io.mpit.transport;

import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * One process's end of any number of links, each over the best means that reaches its peer.
 *
 * <p>The owner serialises all calls, on the transport and on its links, except {@link #hasInput}, {@link #sleep} and
 * {@link #wakeUp}. No other call blocks. An owner with one thread needs only {@link #connect}, {@link Link#send} and
 * {@link #await}.
 */
public final class Transport implements AutoCloseable {
    /** An owner that is never idle still meets new peers and hears of dead ones. */
    private static final int POLLS_PER_SOCKET_CHECK = 1 << 14;

    /** A writer does not fence before it reads the sleeper's flag, so a first sleep may miss its doorbell. */
    private static final long FIRST_SLEEP_MILLIS = 1;

    private final Switchboard board;
    private final RingCarrier rings;
    private int polls;

    private Transport(TransportOptions options, Switchboard board) {
        this.board = board;
        rings = new RingCarrier(options, board);
    }

    public static Transport open(TransportOptions options, Receiver receiver) throws IOException {
        Transport transport = new Transport(options, new Switchboard(receiver, new TransportMeters(options)));
        try {
            String socket = options.uses(TransportKind.SHARED_MEMORY) ? transport.rings.listen() : "";
            transport.board.setAddress(new Address(options.name(), options.node(), socket, ""));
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
        throw new IllegalArgumentException("no transport in use on both sides reaches " + peer.node());
    }

    /** Delivers a bounded number of frames. Returns the amount of work done, 0 if there was none. */
    public int progress() {
        int work = rings.poll();
        if ((++polls & (POLLS_PER_SOCKET_CHECK - 1)) == 0) work += checkSockets();
        return work;
    }

    /** Accepts new peers and reports ended ones. It costs a system call, so it is for when the owner is idle. */
    public int checkSockets() {
        return board.checkSockets();
    }

    /** Whether {@link #progress} may have work. It is a hint, cheap enough to spin on. */
    public boolean hasInput() {
        return rings.hasInput();
    }

    /**
     * Asks peers to ring when they send, or when a link that refused a frame has room. Returns false if there is work
     * already. One thread at a time may be between this and {@link #finishSleep}, which must follow either way.
     */
    public boolean prepareToSleep() {
        return board.prepareToSleep() && rings.prepareToSleep();
    }

    /** Returns when there may be work, on {@link #wakeUp} or an interrupt, or after the timeout. */
    public void sleep(long timeoutMillis) {
        if (hasInput() || board.sleep(FIRST_SLEEP_MILLIS) || hasInput()) return;
        if (timeoutMillis > FIRST_SLEEP_MILLIS) board.sleep(timeoutMillis - FIRST_SLEEP_MILLIS);
    }

    /** Returns the amount of work done on the sockets. */
    public int finishSleep() {
        rings.finishSleep();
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

    /** Closes every link; peers still get the frames committed so far. No thread may be sleeping. */
    @Override
    public void close() {
        rings.close();
        try {
            board.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            board.meters().close();
        }
    }
}
